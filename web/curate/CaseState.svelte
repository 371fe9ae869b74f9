<script lang="ts">
  import type { CaseSummary } from '../../core/review/api.ts';
  import { STATES } from '../review/words.ts';

  const { summary }: { summary: CaseSummary } = $props();
</script>

<span class="cluster caption">
  <span class="badge" data-tone={STATES[summary.state].tone}>{STATES[summary.state].name}</span>
  {#if summary.gold}<span class="badge" data-tone="ochre">Gold</span>{/if}
  from {summary.source}
</span>
