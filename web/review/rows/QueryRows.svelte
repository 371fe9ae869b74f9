<script lang="ts">
  import { emptySlot } from '../../../core/review/rows/draft.ts';
  import * as edit from '../../../core/review/rows/edit.ts';
  import { unknownsOf, type Rows } from '../../../core/review/rows/rows.ts';
  import type { Editor } from '../editor/editor.svelte.ts';
  import { askProperty } from '../editor/prompts.ts';
  import KeyButton from '../KeyButton.svelte';
  import Conditions from './Conditions.svelte';
  import FactRow from './FactRow.svelte';
  import { unknownName } from './terms.ts';

  const FORMS: Record<Rows['form'], string> = { list: 'Find', count: 'Count', ask: 'Yes or no' };

  const { editor, rows }: { editor: Editor; rows: Rows } = $props();

  const unknowns = $derived(unknownsOf(rows));
  /** Filters and orders are most often about a value that is not the answer itself. */
  const measure = $derived(unknowns.findLast((name) => !rows.answers.includes(name)) ?? unknowns.at(-1));
  let chosen = $state(0);
  const active = $derived(Math.min(chosen, rows.facts.length - 1));

  function addFact() {
    askProperty(editor, 'Add a fact: which property?', (id) => {
      chosen = rows.facts.length;
      editor.changeRows(edit.addFact(rows, id, emptySlot('entity')));
    });
  }

  const addFilter = (variable: string) =>
    editor.changeRows(
      edit.setFilter(rows, rows.filters.length, {
        variable,
        test: 'is more than',
        value: emptySlot('number'),
      }),
    );

  function toggleAnswer(name: string) {
    const others = rows.form === 'count' ? [] : rows.answers.filter((other) => other !== name);
    editor.changeRows(edit.setAnswers(rows, rows.answers.includes(name) ? others : [...others, name]));
  }
</script>

<ul class="ruled">
  {#each rows.facts as fact, index (index)}
    <li onfocusin={() => (chosen = index)}>
      <FactRow {editor} {rows} {fact} {index} active={index === active} />
    </li>
  {/each}
  <Conditions {editor} {rows} />
  {#if rows.form !== 'ask' && unknowns.length > 1}
    <li class="cluster caption">
      {rows.form === 'count' ? 'Count' : 'Answer with'}
      {#each unknowns as name, index (index)}
        <button
          class="chip"
          aria-pressed={rows.answers.includes(name)}
          data-tone={rows.answers.includes(name) ? 'rust' : undefined}
          onclick={() => toggleAnswer(name)}
        >
          {unknownName(rows, name)}
        </button>
      {/each}
    </li>
  {/if}
  <li class="cluster">
    {#if rows.facts.length > 0}
      <select
        class="field"
        aria-label="Kind of answer"
        bind:value={() => rows.form, (form) => editor.changeRows(edit.setForm(rows, form))}
      >
        {#each Object.entries(FORMS) as [form, name] (form)}<option value={form}>{name}</option>{/each}
      </select>
    {/if}
    <KeyButton key="N" onclick={addFact}>Add a fact</KeyButton>
    {#if measure}
      <button class="button" onclick={() => addFilter(measure)}>Filter</button>
      {#if rows.form === 'list' && !rows.order}
        <button
          class="button"
          onclick={() => editor.changeRows(edit.setOrder(rows, { variable: measure, descending: true }))}
        >
          Order
        </button>
      {/if}
    {/if}
    {#if rows.facts.length > 1}
      <KeyButton class="button quiet key" key="J" onclick={() => (chosen = (active + 1) % rows.facts.length)}>
        Keys to the next fact
      </KeyButton>
    {/if}
  </li>
</ul>
