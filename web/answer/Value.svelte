<script lang="ts">
  import type { Cell } from '../../core/reply.ts';
  import { entityUrl } from '../links.ts';

  const { cell }: { cell: Cell } = $props();
</script>

{#if cell.type === 'entity'}
  <a href={entityUrl(cell.value)}>{cell.label}</a>
{:else}
  <span>{cell.label}</span>
{/if}
{#if cell.description}<span class="caption">{cell.description}</span>{/if}

<style>
  .caption {
    display: block;
    letter-spacing: 0;
  }
</style>
