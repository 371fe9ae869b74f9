<script lang="ts">
  import { untrack } from 'svelte';
  import { idsIn } from '../../../core/answer/labels.ts';
  import type { Preview } from '../../../core/review/api.ts';
  import { filledQuery } from '../../../core/review/rows/draft.ts';
  import { Remote } from '../../controls/remote.svelte.ts';
  import QueryDiagram from '../../diagram/QueryDiagram.svelte';
  import KeyButton from '../KeyButton.svelte';
  import { fetchPreview, learnLabels, previewKey } from '../lookups.ts';
  import QueryRows from '../rows/QueryRows.svelte';
  import AnswerLine from './AnswerLine.svelte';
  import type { Editor } from './editor.svelte.ts';
  import LiveAnswer from './LiveAnswer.svelte';
  import Marking from './Marking.svelte';
  import Picker from './Picker.svelte';
  import Readings from './Readings.svelte';
  import SparqlEditor from './SparqlEditor.svelte';
  import Tokens from './Tokens.svelte';
  import Values from './Values.svelte';

  const TYPING_PAUSE_MS = 300;

  const { editor }: { editor: Editor } = $props();

  let readings = $state<Readings>();
  const preview = new Remote<Preview | undefined>();
  const key = $derived(previewKey(editor.annotation));
  const gap = $derived(editor.faults.find(({ layer }) => layer === 'template' || layer === 'entities'));

  function refresh() {
    // With a gap there is no preview to bring the names, and an id will do if they cannot be had.
    if (gap) learnLabels(idsIn(filledQuery(editor.draft))).catch(() => {});
    void preview.run(gap ? Promise.resolve(undefined) : fetchPreview(editor.annotation));
  }

  $effect(() => {
    void key;
    preview.busy = true;
    const timer = setTimeout(refresh, untrack(() => editor.isTyping) ? TYPING_PAUSE_MS : 0);
    return () => clearTimeout(timer);
  });
</script>

<svelte:window ononline={refresh} />

<section class="question" aria-label="Question">
  <Tokens {editor} />
  <Marking {editor} />
</section>

<div class="bench">
  <AnswerLine {preview} />

  <div class="stack layers">
    <Values {editor} />
    <section class="stack" aria-label="Query">
      <div class="cluster spread heading">
        <h2 class="eyebrow">What is looked up</h2>
        {#if readings?.hasOther()}
          <KeyButton class="button quiet" key="R" onclick={readings.useNext}>Try another reading</KeyButton>
        {/if}
      </div>
      {#if editor.rows}
        <div inert={!!editor.unparsed}><QueryRows {editor} rows={editor.rows} /></div>
      {:else}
        <p class="caption note">
          This query is more than rows can show. Change it as SPARQL, try one of the model’s readings, or
          <button
            class="button"
            onclick={() => editor.changeRows({ form: 'list', answers: [], facts: [], filters: [] })}
          >
            start afresh
          </button>
        </p>
      {/if}
    </section>
    <SparqlEditor {editor} />
  </div>

  <div class="stack aids">
    <LiveAnswer {preview} {gap} onretry={refresh} />
    {#if preview.value && preview.value.diagram.edges.length > 0}
      <section class="stack" aria-label="Diagram">
        <QueryDiagram diagram={preview.value.diagram} slots={editor.slots} />
      </section>
    {/if}
    <Readings {editor} bind:this={readings} />
  </div>
</div>

{#if editor.prompt}
  {#key editor.prompt}<Picker
      prompt={editor.prompt}
      question={editor.draft.question}
      onclose={() => (editor.prompt = undefined)}
    />{/key}
{/if}

<style>
  .question {
    display: grid;
    gap: 0.35rem;
    margin-block: 1rem;
  }

  .bench {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 1.25rem 3rem;
    align-items: start;
  }

  .layers {
    gap: 1.25rem;
  }

  /* As tall as its button, so that the rows stay put when the readings arrive. */
  .heading {
    min-height: 2.5rem;
    margin-block: -0.6rem;
  }

  [inert] {
    opacity: 0.45;
  }

  @media (min-width: 56rem) {
    .bench {
      grid-template-columns: minmax(0, 7fr) minmax(0, 6fr);
    }

    .aids {
      position: sticky;
      top: 0.75rem;
    }
  }
</style>
