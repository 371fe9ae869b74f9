<script lang="ts">
  import { withQuestion, withSpan } from '../../../core/review/rows/draft.ts';
  import { MAX_QUESTION_LENGTH } from '../../../core/reply.ts';
  import { overlaps } from '../../../core/text/tokens.ts';
  import { toneOf } from '../../slots.ts';
  import KeyButton from '../KeyButton.svelte';
  import TextDialog from '../TextDialog.svelte';
  import type { Editor } from './editor.svelte.ts';
  import { markSelection } from './prompts.ts';

  const { editor }: { editor: Editor } = $props();

  const { selected, slots, draft } = $derived(editor);
  const covered = $derived(draft.slots.filter(({ span }) => span && selected && overlaps(span, selected)));
  let rewording = $state(false);

  const unmark = () =>
    editor.change(covered.reduce((next, { slot }) => withSpan(next, slot, undefined), draft));
</script>

<div class="cluster caption">
  {#if selected}
    <span>{slots.length > 0 ? 'Give these words to' : 'Add a fact first: it brings the slots.'}</span>
    {#each slots as { slot, label }, index (slot)}
      <KeyButton
        class="chip"
        key={String(index + 1)}
        data-tone={toneOf(slot, slots)}
        onclick={() => markSelection(editor, slot)}
      >
        <code>{slot.slice(1, -1)}</code>
        {label ?? 'empty'}
      </KeyButton>
    {/each}
    {#if covered.length > 0}<KeyButton class="chip" key="0" onclick={unmark}>no slot</KeyButton>{/if}
  {:else}
    <span>
      To mark a name, pick its first word and its last<span class="key">
        , or use <kbd>←</kbd> <kbd>→</kbd> and <kbd>Shift</kbd>
      </span>.
    </span>
    <KeyButton class="button quiet" key="W" onclick={() => (rewording = true)}>Mend the wording</KeyButton>
  {/if}
</div>

{#if rewording}
  <TextDialog
    title="Mend the wording"
    hint="Fix spelling and grammar, and keep the meaning."
    action="Use this wording"
    text={draft.question}
    maxlength={MAX_QUESTION_LENGTH}
    onsubmit={(text) => editor.change(withQuestion(draft, text.replace(/\s+/g, ' ')))}
    onclose={() => (rewording = false)}
  />
{/if}

<style>
  div {
    min-height: 2.5rem;
    row-gap: 0.25rem;
  }
</style>
