<script lang="ts">
  import type { Snippet } from 'svelte';
  import { asker } from './asker.svelte.ts';

  const { href, children }: { href: string; children: Snippet } = $props();

  function follow(event: MouseEvent) {
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    asker.visit(href);
    // The link is about to vanish; start again from the top, as a page load would.
    document.querySelector('main')?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
</script>

<a {href} onclick={follow}>{@render children()}</a>

<style>
  a {
    display: block;
    text-decoration: none;
  }
</style>
