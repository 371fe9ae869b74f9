<script lang="ts">
  import type { Cell } from '../../core/reply.ts';
  import Value from './Value.svelte';
  import ValueList from './ValueList.svelte';
  import ValueTable from './ValueTable.svelte';

  const LONGEST_HEADLINE = 28;

  const { columns, rows }: { columns: string[]; rows: Cell[][] } = $props();

  const cells = $derived(rows.flat());
</script>

{#if columns.length > 1}
  <ValueTable {columns} {rows} />
{:else if cells.length === 1 && cells[0]}
  <p class={{ long: cells[0].label.length > LONGEST_HEADLINE }}><Value cell={cells[0]} /></p>
{:else}
  <ValueList {cells} />
{/if}

<style>
  p {
    display: grid;
    gap: 0.25rem;
    justify-items: start;
    font-size: var(--answer-size, clamp(2.75rem, 10vw, 5rem));
    letter-spacing: -0.025em;
    line-height: 1.1;
  }

  .long {
    font-size: var(--answer-size, clamp(1.8rem, 6vw, 2.75rem));
    letter-spacing: -0.01em;
  }
</style>
