<script lang="ts">
  import PageLink from './ask/PageLink.svelte';
</script>

<header>
  <PageLink href="/"><strong>Quiddity</strong></PageLink>
  <p><abbr title="noun">n.</abbr> what a thing is</p>
</header>

<style>
  header {
    display: flex;
    gap: 0.75rem;
    align-items: baseline;
    padding-block: clamp(1rem, 4vw, 2rem) clamp(0.75rem, 3vw, 1.5rem);
  }

  strong {
    font-size: 1.6rem;
    font-weight: 600;
    letter-spacing: -0.015em;
  }

  p {
    color: var(--muted);
    font-size: 1.0625rem;
  }

  abbr {
    color: var(--accent);
    text-decoration: none;
  }
</style>
