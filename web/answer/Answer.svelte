<script lang="ts">
  import type { Reply } from '../../core/reply.ts';
  import { GRAPHS } from '../graphs.ts';
  import Readings from '../working/Readings.svelte';
  import Findings from './Findings.svelte';
  import Namesakes from './Namesakes.svelte';

  const HEADINGS: Record<Reply['status'], string> = {
    answered: 'Answer',
    empty: 'Nothing found',
    parsed: 'Not run',
    unsure: 'Not sure',
  };

  const { reply }: { reply: Reply } = $props();

  const heading = $derived(reply.rows.length > 1 ? `${reply.rows.length} answers` : HEADINGS[reply.status]);
</script>

<section class="stack" aria-label="Answer" data-status={reply.status}>
  <h2 class="eyebrow">
    <strong>{heading}</strong> · {GRAPHS[reply.graph].name}{reply.reviewed ? ' · Reviewed' : ''}
  </h2>

  <Findings answer={reply} unknown={reply.unknown} />
  <Namesakes {reply} />

  {#if reply.status === 'unsure' && reply.alternatives.length > 0}
    <h3 class="caption">Did you mean one of these?</h3>
    <Readings {reply} />
  {/if}
</section>

<style>
  strong {
    color: var(--accent);
    font-weight: inherit;
  }

  h3 {
    margin-top: 0.75rem;
  }
</style>
