<script lang="ts">
  import { MAX_COMMENT_LENGTH } from '../../../core/review/api.ts';
  import KeyButton from '../KeyButton.svelte';
  import RejectDialog from '../RejectDialog.svelte';
  import TextDialog from '../TextDialog.svelte';
  import { VERDICTS } from '../words.ts';
  import type { Desk } from './desk.svelte.ts';
  import SaveState from './SaveState.svelte';

  const { desk }: { desk: Desk } = $props();

  const editor = $derived(desk.current?.editor);
  const last = $derived(desk.done.at(-1)?.write);
  const fault = $derived(editor?.unparsed ? 'The SPARQL has an error.' : editor?.faults[0]?.message);
  let dialog = $state<'reject' | 'comment'>();
  const onclose = () => (dialog = undefined);

  function accept() {
    if (editor?.isSound) desk.decide({ verdict: 'accept', annotation: editor.annotation });
  }
</script>

<section aria-label="Verdict">
  <div class="cluster buttons">
    {#if editor}
      <KeyButton class="button primary" key="A" aria-disabled={!editor.isSound} onclick={accept}>
        {editor.canUndo ? 'Save' : 'Right'}
      </KeyButton>
      <KeyButton key="X" onclick={() => (dialog = 'reject')}>Reject</KeyButton>
      <KeyButton key="S" onclick={() => desk.decide({ verdict: 'skip' })}>Skip</KeyButton>
      <KeyButton key="C" onclick={() => (dialog = 'comment')}>Comment</KeyButton>
    {/if}
    <KeyButton key="U" aria-disabled={!editor?.canUndo && !last} onclick={() => desk.undo()}>Undo</KeyButton>
  </div>
  <p class={['last', fault ? 'alert' : 'caption']} aria-live="polite">
    {fault ?? (last && !editor?.canUndo ? `${VERDICTS[last.body.verdict]}: ${last.question}` : '')}
  </p>
  <SaveState {desk} />
</section>

{#if dialog === 'reject'}
  <RejectDialog onreject={(reason) => desk.decide({ verdict: 'reject', reason })} {onclose} />
{:else if dialog === 'comment'}
  <TextDialog
    title="Comment"
    hint="Only you and the curators see it."
    action="Add the comment"
    maxlength={MAX_COMMENT_LENGTH}
    onsubmit={(text) => desk.comment(text)}
    {onclose}
  />
{/if}

<style>
  :global(html) {
    scroll-padding-block: 6rem;
  }

  section {
    position: sticky;
    bottom: 0;
    z-index: 1;
    display: flex;
    flex-wrap: wrap;
    gap: 0.3rem 1rem;
    align-items: center;
    margin-top: auto;
    padding-block: 0.7rem;
    border-top: 1px solid var(--rule);
    background: var(--paper);
    box-shadow:
      -0.5rem 0 var(--paper),
      0.5rem 0 var(--paper);
  }

  .last {
    flex: 1;
    width: 0;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  @media (max-width: 40rem) {
    section {
      padding-block: 0.5rem 0.3rem;
    }

    .buttons {
      gap: 0.3rem;
      width: 100%;
    }

    .buttons :global(button) {
      flex: auto;
      padding-inline: 0.3rem;
    }

    .buttons :global(kbd) {
      display: none;
    }
  }
</style>
