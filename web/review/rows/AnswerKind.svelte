<script lang="ts">
  import { setAnswers, setForm } from '../../../core/review/rows/edit.ts';
  import { unknownsOf, type Rows } from '../../../core/review/rows/rows.ts';
  import type { Editor } from '../editor/editor.svelte.ts';
  import KeyButton from '../KeyButton.svelte';
  import { unknownName } from './terms.ts';

  const FORMS = [
    { form: 'list', name: 'Find', key: 'L' },
    { form: 'count', name: 'Count', key: '#' },
    { form: 'ask', name: 'Yes or no', key: 'Y' },
  ] as const;

  const { editor, rows }: { editor: Editor; rows: Rows } = $props();

  const unknowns = $derived(unknownsOf(rows));

  function toggleAnswer(name: string) {
    const others = rows.form === 'count' ? [] : rows.answers.filter((other) => other !== name);
    editor.changeRows(setAnswers(rows, rows.answers.includes(name) ? others : [...others, name]));
  }
</script>

<li class="cluster spread">
  <div class="forms" role="group" aria-label="Kind of answer">
    {#each FORMS as { form, name, key } (form)}
      <KeyButton
        {key}
        aria-pressed={form === rows.form}
        onclick={() => editor.changeRows(setForm(rows, form))}
      >
        {name}
      </KeyButton>
    {/each}
  </div>
  {#if rows.form === 'count'}
    <select
      class="field"
      aria-label="What is worked out"
      bind:value={() => rows.aggregate, (aggregate) => editor.changeRows({ ...rows, aggregate })}
    >
      <option value={undefined}>how many</option>
      <option value="SUM">the total</option>
      <option value="AVG">the average</option>
    </select>
  {/if}
  {#if rows.form !== 'ask' && unknowns.length > 1}
    <div class="cluster caption" role="group" aria-label="What the answer is">
      Give
      {#each unknowns as name, index (index)}
        <label>
          <input type="checkbox" bind:checked={() => rows.answers.includes(name), () => toggleAnswer(name)} />
          {unknownName(rows, name)}
        </label>
      {/each}
    </div>
  {/if}
</li>

<style>
  .forms {
    display: flex;
    border-radius: 0.45rem;
    background: color-mix(in srgb, var(--rule) 55%, var(--paper));
  }

  .forms :global(button) {
    padding: 0.3rem 0.65rem;
    border-color: transparent;
    border-radius: inherit;
  }

  .forms :global([aria-pressed='true']) {
    border-color: var(--line);
    background: var(--card);
    font-weight: 600;
  }

  label {
    padding-block: 0.3rem;
  }
</style>
