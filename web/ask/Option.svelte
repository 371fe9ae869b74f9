<script lang="ts">
  import type { Snippet } from 'svelte';
  import PageLink from './PageLink.svelte';

  const { href, children }: { href: string; children: Snippet } = $props();
</script>

<PageLink {href}><span class="choice">{@render children()}</span></PageLink>

<style>
  .choice {
    display: flex;
    flex-wrap: wrap;
    gap: 0.25rem 1rem;
    align-items: center;
    justify-content: space-between;
    position: relative;
    padding: 0.7rem 2.5rem 0.7rem 1rem;
    border: 1px solid var(--rule);
    border-radius: 0.5rem;
  }

  .choice::after {
    content: '→' / '';
    position: absolute;
    right: 0.9rem;
    color: var(--accent);
    font: 1rem var(--sans);
  }

  .choice:hover {
    border-color: var(--accent);
    background: var(--card);
  }
</style>
