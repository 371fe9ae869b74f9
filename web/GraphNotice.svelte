<script lang="ts">
  import type { GraphKind } from '../core/reply.ts';
  import { GRAPHS } from './graphs.ts';

  const { graph, degraded }: { graph: GraphKind; degraded: string[] } = $props();
</script>

<footer class="caption stack">
  {#each degraded as sentence, index (index)}
    <p class="degraded">{sentence}</p>
  {/each}
  <p>{GRAPHS[graph].summary}</p>
  {#if graph !== 'wikidata'}
    <details>
      <summary>How to get all of Wikidata</summary>
      <p>
        Run <code>quiddity serve --live --contact ADDRESS</code>. Names and queries then go to Wikidata’s own
        services, with your email address or web page, which Wikimedia asks for.
      </p>
      <p>
        To keep a copy of your own instead, download a JSON dump from
        <a href="https://dumps.wikimedia.org/wikidatawiki/entities/">dumps.wikimedia.org</a>
        and run <code>quiddity graph import FILE</code>. If it is too large to embed, load the triples that
        the import writes into a SPARQL server and run <code>quiddity serve --sparql URL</code>.
      </p>
    </details>
  {/if}
</footer>

<style>
  footer {
    padding-block: 1.25rem 2rem;
    border-top: 1px solid var(--rule);
  }

  p {
    max-width: 42rem;
  }

  details p {
    margin-top: 0.5rem;
  }

  code {
    color: var(--ink);
    display: inline-block;
  }

  .degraded {
    color: var(--accent);
  }
</style>
