<script lang="ts">
  import * as edit from '../../../core/review/rows/edit.ts';
  import { TEST_NAMES, type Rows } from '../../../core/review/rows/rows.ts';
  import type { Editor } from '../editor/editor.svelte.ts';
  import KeyButton from '../KeyButton.svelte';
  import TermChip from './TermChip.svelte';
  import UnknownSelect from './UnknownSelect.svelte';

  const { editor, rows }: { editor: Editor; rows: Rows } = $props();

  const { order, limit, offset } = $derived(rows);

  const wholeNumber = ({ valueAsNumber }: HTMLInputElement) =>
    Number.isSafeInteger(valueAsNumber) && valueAsNumber > 0 ? valueAsNumber : undefined;
</script>

{#each rows.filters as filter, index (index)}
  <li class="cluster caption">
    Only where
    <UnknownSelect
      {rows}
      label="What is filtered"
      value={filter.variable}
      onchange={(variable) => editor.changeRows(edit.setFilter(rows, index, { ...filter, variable }))}
    />
    <select
      class="field"
      aria-label="Test"
      bind:value={() => filter.test, (test) => editor.changeRows(edit.setTest(rows, index, test))}
    >
      {#each TEST_NAMES as name (name)}<option>{name}</option>{/each}
    </select>
    <TermChip {editor} {rows} place={{ filter: index }} term={filter.value} />
    <button
      class="button quiet"
      aria-label="Remove filter"
      onclick={() => editor.changeRows(edit.removeFilter(rows, index))}
    >
      Remove
    </button>
  </li>
{/each}

{#if order || limit !== undefined || offset !== undefined}
  <li class="cluster caption">
    {#if order}
      <KeyButton
        class="chip"
        key="O"
        onclick={() => editor.changeRows(edit.setOrder(rows, { ...order, descending: !order.descending }))}
      >
        {order.descending ? 'highest' : 'lowest'} first
      </KeyButton>
      <UnknownSelect
        {rows}
        label="What is ranked"
        value={order.variable}
        onchange={(variable) => editor.changeRows(edit.setOrder(rows, { ...order, variable }))}
      />
      <label>
        <input
          type="checkbox"
          checked={order.isCounted}
          onchange={({ currentTarget }) =>
            editor.changeRows(edit.setOrder(rows, { ...order, isCounted: currentTarget.checked }))}
        />
        by how many
      </label>
    {/if}
    <label>
      keep
      <input
        class="field"
        type="number"
        min="1"
        placeholder="all"
        value={limit}
        onchange={({ currentTarget }) => editor.changeRows({ ...rows, limit: wholeNumber(currentTarget) })}
      />
    </label>
    <label>
      skip
      <input
        class="field"
        type="number"
        min="0"
        placeholder="0"
        value={offset}
        onchange={({ currentTarget }) => editor.changeRows({ ...rows, offset: wholeNumber(currentTarget) })}
      />
    </label>
    <button
      class="button quiet"
      aria-label="Remove {order ? 'order' : 'limit'}"
      onclick={() => editor.changeRows(edit.setOrder(rows, undefined))}
    >
      Remove
    </button>
  </li>
{/if}

<style>
  input[type='number'] {
    width: 3.4rem;
  }
</style>
