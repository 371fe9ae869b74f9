<script lang="ts">
  import { unknownsOf, type Rows } from '../../../core/review/rows/rows.ts';
  import { unknownName } from './terms.ts';

  const {
    rows,
    label,
    value,
    onchange,
  }: { rows: Rows; label: string; value: string; onchange: (name: string) => void } = $props();
</script>

<select class="field" aria-label={label} bind:value={() => value, onchange}>
  {#each unknownsOf(rows) as name (name)}<option value={name}>{unknownName(rows, name)}</option>{/each}
</select>
