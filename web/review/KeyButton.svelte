<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import { keys } from './keys.svelte.ts';

  const { key, children, ...rest }: HTMLButtonAttributes & { key?: string | false } = $props();

  const shortcut = $derived((keys.enabled && key) || undefined);
</script>

<button class="button" aria-keyshortcuts={shortcut} {...rest}>
  {@render children?.()}
  {#if shortcut}<kbd class="key" data-key={shortcut}></kbd>{/if}
</button>
