<script lang="ts">
  import type { Term } from '../../../core/query/tree.ts';
  import type { Place } from '../../../core/review/rows/edit.ts';
  import type { Rows } from '../../../core/review/rows/rows.ts';
  import type { Editor } from '../editor/editor.svelte.ts';
  import { askTerm, termWords } from './terms.ts';

  const { editor, rows, place, term }: { editor: Editor; rows: Rows; place: Place; term: Term } = $props();

  const { label, tone } = $derived(termWords(editor, rows, term));
</script>

<button
  class="chip"
  data-tone={tone}
  aria-label="{'part' in place ? place.part : 'value'}: {label}"
  onclick={() => askTerm(editor, rows, place, term)}
>
  {label}
</button>
