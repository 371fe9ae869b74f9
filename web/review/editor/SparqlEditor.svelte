<script lang="ts">
  import { printQuery } from '../../../core/query/print.ts';
  import { filledQuery, type Draft } from '../../../core/review/rows/draft.ts';
  import Alert from '../../controls/Alert.svelte';
  import { highlight } from '../../working/highlight.ts';
  import KeyButton from '../KeyButton.svelte';
  import { sparqlEditor } from './codemirror.ts';
  import type { Editor } from './editor.svelte.ts';

  const { editor }: { editor: Editor } = $props();

  let host: HTMLElement;
  let code = $state.raw<ReturnType<typeof sparqlEditor>>();
  /** The draft that the text on screen gave. Its spelling is left as it was typed. */
  let typed: Draft | undefined;

  const laidOut = (draft: Draft) =>
    highlight(draft.template.where.length > 0 ? printQuery(filledQuery(draft)) : '')
      .map(({ depth, tokens }) => '  '.repeat(depth) + tokens.map(({ text }) => text).join(''))
      .join('\n');

  function ontype(text: string) {
    editor.type(text);
    typed = editor.unparsed ? undefined : editor.draft;
  }

  $effect(() => {
    const made = sparqlEditor(host, ontype);
    code = made;
    return () => made.view.destroy();
  });

  $effect(() => {
    const { draft, unparsed } = editor;
    if (draft === typed && !unparsed) return;
    typed = undefined;
    code?.show(unparsed?.sparql ?? laidOut(draft));
  });
</script>

<section class="stack" aria-label="SPARQL editor">
  <div class="cluster spread">
    <h2 class="eyebrow">The same in SPARQL</h2>
    <KeyButton class="button quiet" key="Q" onclick={() => code?.view.focus()}>Edit the SPARQL</KeyButton>
  </div>
  <div class="code" bind:this={host}></div>
  <p class="caption key leave"><kbd>Esc</kbd> leaves the editor.</p>
  <Alert text={editor.unparsed?.fault.replace(/^./, (first) => first.toUpperCase())} />
</section>

<style>
  section {
    gap: 0.35rem;
  }

  .code {
    border: 1px solid var(--rule);
    border-radius: 0.5rem;
    background: var(--card);
  }

  .code:focus-within {
    outline: 2px solid var(--accent);
  }

  .code:not(:focus-within) + .leave {
    visibility: hidden;
  }
</style>
