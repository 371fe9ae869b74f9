<script lang="ts">
  import type { Cell } from '../../core/reply.ts';
  import Value from './Value.svelte';

  const { cells }: { cells: Cell[] } = $props();
</script>

<ul>
  {#each cells as cell, index (index)}
    <li><Value {cell} /></li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(10.35em, 100%), 1fr));
    gap: 0.9rem 2rem;
    font-size: var(--list-size, 1.45rem);
    line-height: 1.3;
  }
</style>
