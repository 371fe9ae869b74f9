<script lang="ts">
  import type { FilledSlot } from '../../core/reply.ts';
  import { queryServiceUrl } from '../links.ts';
  import SparqlCode from './SparqlCode.svelte';

  const { sparql, slots }: { sparql: string; slots: FilledSlot[] } = $props();

  let copyResult = $state('');

  async function copy() {
    try {
      await navigator.clipboard.writeText(sparql);
      copyResult = 'Copied';
    } catch {
      copyResult = 'The browser would not copy. Select the query instead.';
    }
  }
</script>

<SparqlCode {sparql} {slots} />
<p>
  <button class="button" onclick={copy} onblur={() => (copyResult = '')}>Copy</button>
  <a class="button" href={queryServiceUrl(sparql)} target="_blank">Open in Wikidata Query Service</a>
  <span class="caption" aria-live="polite">{copyResult}</span>
</p>

<style>
  p {
    display: flex;
    flex-wrap: wrap;
    gap: 0.5rem;
    align-items: center;
  }
</style>
