<script lang="ts">
  import * as edit from '../../../core/review/rows/edit.ts';
  import { TEST_NAMES, type Filter, type Rows } from '../../../core/review/rows/rows.ts';
  import type { Editor } from '../editor/editor.svelte.ts';
  import TermChip from './TermChip.svelte';
  import UnknownSelect from './UnknownSelect.svelte';

  const { editor, rows }: { editor: Editor; rows: Rows } = $props();

  const { order, limit, offset } = $derived(rows);

  const wholeNumber = ({ valueAsNumber }: HTMLInputElement) =>
    Number.isSafeInteger(valueAsNumber) && valueAsNumber > 0 ? valueAsNumber : undefined;
</script>

{#each rows.filters as filter, index (index)}
  {const change = (part: Partial<Filter>) =>
    editor.changeRows(edit.setFilter(rows, index, { ...filter, ...part }))}
  <li class="cluster caption">
    Only where
    <UnknownSelect
      {rows}
      label="What is filtered"
      value={filter.variable}
      onchange={(variable) => change({ variable })}
    />
    <select class="field" aria-label="Test" bind:value={() => filter.test, (test) => change({ test })}>
      {#each TEST_NAMES as name (name)}<option>{name}</option>{/each}
    </select>
    <TermChip {editor} {rows} place={{ filter: index }} term={filter.value} />
    <button class="button quiet" onclick={() => editor.changeRows(edit.removeFilter(rows, index))}>
      Remove filter
    </button>
  </li>
{/each}

{#if order || limit !== undefined || offset !== undefined}
  <li class="cluster caption">
    {#if order}
      <select
        class="field"
        aria-label="Direction"
        bind:value={
          () => order.descending,
          (descending) => editor.changeRows(edit.setOrder(rows, { ...order, descending }))
        }
      >
        <option value={true}>Highest or latest</option>
        <option value={false}>Lowest or earliest</option>
      </select>
      <UnknownSelect
        {rows}
        label="What is ranked"
        value={order.variable}
        onchange={(variable) => editor.changeRows(edit.setOrder(rows, { ...order, variable }))}
      />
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
    <button class="button quiet" onclick={() => editor.changeRows(edit.setOrder(rows, undefined))}>
      Remove {order ? 'order' : 'limit'}
    </button>
  </li>
{/if}

<style>
  input {
    width: 4rem;
  }
</style>
