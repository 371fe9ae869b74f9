<script lang="ts">
  import type { Snippet } from 'svelte';

  const { title, children }: { title: string; children: Snippet } = $props();
</script>

<section class="stack" aria-label={title}>
  <h2>{title}</h2>
  {@render children()}
</section>

<style>
  section {
    align-content: start;
    padding-top: 1rem;
    border-top: 1px solid var(--rule);
  }

  h2 {
    font-size: 1.375rem;
    font-weight: 500;
  }
</style>
