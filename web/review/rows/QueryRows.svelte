<script lang="ts">
  import { isClassPath } from '../../../core/answer/labels.ts';
  import { emptySlot } from '../../../core/review/rows/draft.ts';
  import * as edit from '../../../core/review/rows/edit.ts';
  import { unknownsOf, type Rows } from '../../../core/review/rows/rows.ts';
  import type { Editor } from '../editor/editor.svelte.ts';
  import { askProperty } from '../editor/prompts.ts';
  import KeyButton from '../KeyButton.svelte';
  import AnswerKind from './AnswerKind.svelte';
  import Conditions from './Conditions.svelte';
  import FactRow from './FactRow.svelte';
  import Kept from './Kept.svelte';

  const { editor, rows }: { editor: Editor; rows: Rows } = $props();

  const unknowns = $derived(unknownsOf(rows));
  /** Filters and orders are most often about a value that is not the answer itself. */
  const measure = $derived(unknowns.findLast((name) => !rows.answers.includes(name)) ?? unknowns.at(-1));
  let chosen = $state<number>();
  /** "Instance of" is seldom the property at fault. */
  const suspect = $derived(
    Math.max(
      0,
      rows.facts.findIndex(({ predicate }) => !isClassPath(predicate)),
    ),
  );
  const active = $derived(Math.min(chosen ?? suspect, rows.facts.length - 1));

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
</script>

<ul class="ruled">
  {#if rows.facts.length > 0}<AnswerKind {editor} {rows} />{/if}
  {#each rows.facts as fact, index (index)}
    <!-- Key hints move a row's buttons, so a press of the mouse must end before they appear. -->
    <!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_noninteractive_element_interactions -->
    <li
      onfocusin={({ target }) => (target as Element).matches(':focus-visible') && (chosen = index)}
      onclickcapture={() => (chosen = index)}
    >
      <FactRow {editor} {rows} {fact} {index} active={index === active} />
    </li>
  {/each}
  <Kept {editor} {rows} />
  <Conditions {editor} {rows} />
  <li class="cluster">
    <KeyButton key="N" onclick={addFact}>Add a fact</KeyButton>
    {#if measure}
      <button class="button" onclick={() => addFilter(measure)}>Filter</button>
      {#if rows.form === 'list' && !rows.order}
        <KeyButton
          key="O"
          onclick={() => editor.changeRows(edit.setOrder(rows, { variable: measure, descending: true }))}
        >
          Order
        </KeyButton>
      {/if}
    {/if}
    {#if rows.facts.length > 1}
      <KeyButton class="button quiet key" key="J" onclick={() => (chosen = (active + 1) % rows.facts.length)}>
        Keys to the next fact
      </KeyButton>
    {/if}
  </li>
</ul>
