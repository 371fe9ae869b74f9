<script lang="ts">
  import type { CaseDetail, ReviewRecord } from '../../core/review/api.ts';
  import { request } from '../api.ts';
  import Confirm from '../controls/Confirm.svelte';
  import { timeOf, VERDICTS } from '../review/words.ts';

  const {
    detail,
    standing,
    onchange,
  }: { detail: CaseDetail; standing: ReviewRecord[]; onchange: () => Promise<void> } = $props();

  const { reviews, comments } = $derived(detail);

  async function revert(reviewId: number) {
    await request(`/api/curate/reviews/${reviewId}/revert`, { method: 'POST' });
    await onchange();
  }
</script>

<section class="stack" aria-label="History">
  <h2 class="eyebrow">History</h2>
  <ul class="ruled caption">
    {#each reviews as review (review.id)}
      <li class="cluster spread">
        <span>
          {timeOf(review.at)} · {VERDICTS[review.verdict]} by {review.reviewer.name}{review.ruling
            ? ', as a ruling'
            : ''} · {review.status}
        </span>
        {#if standing.includes(review)}
          <Confirm
            label="Revert"
            warning="This review stops counting, and the case is decided anew."
            action={() => revert(review.id)}
          />
        {/if}
      </li>
    {:else}
      <li>Nobody has reviewed it yet.</li>
    {/each}
    {#each comments as { reviewer, text, at }, index (index)}
      <li>{timeOf(at)} · {reviewer} commented: {text}</li>
    {/each}
  </ul>
</section>
