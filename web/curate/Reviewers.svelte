<script lang="ts">
  import type { RevertReply, ReviewersReply } from '../../core/review/api.ts';
  import { request } from '../api.ts';
  import Alert from '../controls/Alert.svelte';
  import Confirm from '../controls/Confirm.svelte';
  import { Remote } from '../controls/remote.svelte.ts';
  import { counted } from '../review/words.ts';

  const PATH = '/api/curate/reviewers';

  const fetchAll = () => request<ReviewersReply>(PATH);
  const reviewers = new Remote(fetchAll());
  let outcome = $state('');

  const trust = (id: string, trusted: boolean) =>
    reviewers.run(
      request(`/api/users/${encodeURIComponent(id)}`, { method: 'PATCH', body: { trusted } }).then(fetchAll),
    );

  async function revert(id: string) {
    const { reverted } = await request<RevertReply>(`${PATH}/${encodeURIComponent(id)}/revert`, {
      method: 'POST',
    });
    outcome = `Reverted ${counted(reverted, 'review')}.`;
    await reviewers.run(fetchAll());
  }
</script>

<section class="stack" aria-label="Reviewers">
  <p class="narrow">
    Votes count from curators, from the reviewers whom they trust, and from those who pass the gold cases.
  </p>
  <Alert text={reviewers.error} />
  <p class="caption" role="status">{outcome}</p>
  <ul class="ruled">
    {#each reviewers.value ?? [] as { id, name, role, trusted, reviews, gold, counts } (id)}
      <li class="cluster spread">
        <div>
          {name}
          <span class="badge" data-tone={counts ? 'green' : undefined}>
            {counts ? 'Votes count' : 'Votes do not count'}
          </span>
          <p class="caption">
            {role} · {counted(reviews, 'review')} · passed {gold.passed} of {counted(gold.seen, 'gold case')}
          </p>
        </div>
        <div class="cluster">
          {#if role === 'reviewer'}<button class="button" onclick={() => trust(id, !trusted)}>
              {trusted ? 'Stop trusting' : 'Trust'}
            </button>{/if}
          <Confirm
            label="Revert all"
            warning="Every review by {name} stops counting, and their cases are decided anew."
            action={() => revert(id)}
          />
        </div>
      </li>
    {/each}
  </ul>
  {#if reviewers.value?.length === 0}<p class="caption">Nobody has reviewed yet.</p>{/if}
</section>
