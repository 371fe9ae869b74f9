<script lang="ts">
  import { pathLabel } from '../../../core/answer/labels.ts';
  import * as edit from '../../../core/review/rows/edit.ts';
  import type { Fact, Rows } from '../../../core/review/rows/rows.ts';
  import type { Editor } from '../editor/editor.svelte.ts';
  import { askProperty } from '../editor/prompts.ts';
  import KeyButton from '../KeyButton.svelte';
  import { entries } from '../lookups.ts';
  import TermChip from './TermChip.svelte';
  import { propertyName } from './terms.ts';

  const MODES = [
    { mode: 'not', name: 'Not' },
    { mode: 'or', name: 'Or' },
  ] as const;

  interface Props {
    editor: Editor;
    rows: Rows;
    fact: Fact;
    index: number;
    /** The row that the keys act on. */
    active: boolean;
  }

  const { editor, rows, fact, index, active }: Props = $props();

  const property = $derived(pathLabel(fact.predicate, entries));

  const changeProperty = () =>
    askProperty(editor, `Replace “${property}”`, (id) =>
      editor.changeRows(edit.setProperty(rows, index, id)),
    );

  const changeQualifier = (at: number) =>
    askProperty(editor, `Which detail of “${property}”?`, (id) =>
      editor.changeRows(edit.setQualifier(rows, index, at, id)),
    );
</script>

<div class="cluster sentence">
  {#if fact.mode}<strong class="caption">{fact.mode === 'not' ? 'Not:' : 'Or:'}</strong>{/if}
  <TermChip {editor} {rows} place={{ fact: index, part: 'subject' }} term={fact.subject} />
  <span class="link">
    <KeyButton class="chip" key={active && 'P'} aria-label="property: {property}" onclick={changeProperty}>
      {property}
    </KeyButton>
  </span>
  <TermChip {editor} {rows} place={{ fact: index, part: 'object' }} term={fact.object} />
</div>

{#each fact.qualifiers as { property: id, value, isAbsent }, at (at)}
  <div class="cluster qualifier">
    <button
      class="button quiet"
      onclick={() => editor.changeRows(edit.setAbsent(rows, index, at, !isAbsent))}
    >
      {isAbsent ? 'without' : 'with'}
    </button>
    <button class="chip" aria-label="qualifier: {propertyName(id)}" onclick={() => changeQualifier(at)}>
      {propertyName(id)}
    </button>
    <TermChip {editor} {rows} place={{ fact: index, qualifier: at }} term={value} />
    <button
      class="button quiet"
      onclick={() => editor.changeRows(edit.removeQualifier(rows, index, at))}
      aria-label="Remove qualifier"
    >
      Remove
    </button>
  </div>
{/each}

<div class="cluster tools">
  <KeyButton
    class="button quiet"
    key={active && 'F'}
    onclick={() => editor.changeRows(edit.flip(rows, index))}
  >
    Flip
  </KeyButton>
  {#each MODES as { mode, name } (mode)}
    {#if edit.canBe(mode, rows.facts, index)}
      <button
        class="button quiet"
        aria-pressed={fact.mode === mode}
        onclick={() => editor.changeRows(edit.setMode(rows, index, fact.mode === mode ? undefined : mode))}
      >
        {name}
      </button>
    {/if}
  {/each}
  {#if edit.canQualify(fact)}
    <button class="button quiet" onclick={() => changeQualifier(fact.qualifiers.length)}>
      Add a qualifier
    </button>
  {/if}
  <KeyButton
    class="button quiet"
    key={active && 'D'}
    onclick={() => editor.changeRows(edit.removeFact(rows, index))}
  >
    Remove
  </KeyButton>
  {#if edit.canWiden(fact)}
    <label class="button quiet">
      <input
        type="checkbox"
        checked={fact.predicate.kind === 'path'}
        onchange={({ currentTarget }) =>
          editor.changeRows(edit.setSubclasses(rows, index, currentTarget.checked))}
      />
      or of a subclass
    </label>
  {/if}
</div>

<style>
  .sentence {
    column-gap: 0.3rem;
  }

  .link {
    display: flex;
    gap: 0.3rem;
    align-items: center;
    color: var(--muted);
    font: 0.875rem var(--sans);
  }

  .link::before {
    content: '—' / '';
  }

  .link::after {
    content: '→' / '';
  }

  .qualifier {
    margin: 0.4rem 0 0 1rem;
  }

  .tools {
    gap: 0 0.25rem;
    margin: 0.2rem 0 -0.3rem -0.5rem;
  }
</style>
