<script lang="ts">
  import type { Snippet } from 'svelte';

  const { title, children }: { title: string; children: Snippet } = $props();
</script>

<section aria-label={title}>
  <h3 class="eyebrow">{title}</h3>
  <div class="stack">{@render children()}</div>
</section>

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.6rem 1rem;
    margin-top: 2.25rem;
  }

  @media (min-width: 46rem) {
    section {
      grid-template-columns: 9rem minmax(0, 1fr);
    }

    h3 {
      padding-top: 0.4rem;
    }
  }
</style>
