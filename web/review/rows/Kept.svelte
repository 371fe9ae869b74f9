<script lang="ts">
  import { removeKept } from '../../../core/review/rows/edit.ts';
  import type { Rows } from '../../../core/review/rows/rows.ts';
  import type { Editor } from '../editor/editor.svelte.ts';
  import { keptWords } from './terms.ts';

  const { editor, rows }: { editor: Editor; rows: Rows } = $props();
</script>

{#each rows.kept ?? [] as pattern, index (index)}
  <li class="cluster caption">
    <span>{keptWords(editor, rows, pattern)}</span>
    <button
      class="button quiet"
      aria-label="Remove step"
      onclick={() => editor.changeRows(removeKept(rows, index))}
    >
      Remove
    </button>
  </li>
{/each}
