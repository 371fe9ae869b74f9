<script lang="ts">
  import type { Annotation } from '../../core/review/annotation.ts';
  import { Editor } from '../review/editor/editor.svelte.ts';
  import Workbench from '../review/editor/Workbench.svelte';
  import KeyButton from '../review/KeyButton.svelte';

  const {
    start,
    onrule,
    oncancel,
  }: { start: Annotation; onrule: (annotation: Annotation) => void; oncancel: () => void } = $props();

  const editor = $derived(new Editor(start));
</script>

<div>
  <p class="cluster">
    <KeyButton
      class="button primary"
      key="A"
      disabled={!editor.isSound}
      onclick={() => onrule(editor.annotation)}
    >
      Accept as edited
    </KeyButton>
    <KeyButton key="U" aria-disabled={!editor.canUndo} onclick={() => editor.undo()}>Undo</KeyButton>
    <button class="button" onclick={oncancel}>Cancel</button>
  </p>
  <Workbench {editor} />
</div>
