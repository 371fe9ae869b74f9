<script lang="ts">
  import type { Annotation } from '../../core/review/annotation.ts';
  import type { CaseDetail, Verdict } from '../../core/review/api.ts';
  import { may } from '../account/account.ts';
  import { request } from '../api.ts';
  import Alert from '../controls/Alert.svelte';
  import { Remote } from '../controls/remote.svelte.ts';
  import { learn } from '../review/lookups.ts';
  import RejectDialog from '../review/RejectDialog.svelte';
  import { REASONS, VERDICTS } from '../review/words.ts';
  import CaseHistory from './CaseHistory.svelte';
  import CaseState from './CaseState.svelte';
  import { differencesOf } from './differences.ts';
  import Ruling from './Ruling.svelte';
  import Version from './Version.svelte';
  import Withdrawal from './Withdrawal.svelte';

  const { id }: { id: number } = $props();

  const detail = new Remote<CaseDetail>();
  const standing = $derived(
    (detail.value?.reviews ?? []).filter(
      ({ status, verdict }) => verdict !== 'skip' && (status === 'counted' || status === 'uncounted'),
    ),
  );
  const differences = $derived(
    differencesOf(standing.flatMap((review) => (review.verdict === 'accept' ? review.annotation : []))),
  );
  let editing = $state.raw<Annotation>();
  let rejecting = $state(false);

  async function load(work = request<CaseDetail>(`/api/curate/cases/${id}`)) {
    if (!(await detail.run(work))) return;
    learn(detail.value!.labels);
    editing = undefined;
  }
  void load();

  const rule = (verdict: Verdict) =>
    load(request('/api/curate/rulings', { body: { ...verdict, key: crypto.randomUUID(), caseId: id } }));
  const accept = (annotation: Annotation) => rule({ verdict: 'accept', annotation });
  const setGold = (gold: boolean) =>
    load(request(`/api/curate/cases/${id}/gold`, { method: 'PUT', body: { gold } }));
</script>

{#snippet version(annotation: Annotation, isAccepted = false)}
  <Version {annotation}>
    {#snippet children(isSound)}
      {#if isSound && !isAccepted}<button class="button" onclick={() => accept(annotation)}>
          Accept this version
        </button>{/if}
      <button class="button" onclick={() => (editing = annotation)}>Edit</button>
    {/snippet}
  </Version>
{/snippet}

<Alert text={detail.error} />
{#if editing}
  <Ruling start={editing} onrule={accept} oncancel={() => (editing = undefined)} />
{:else if detail.value}
  {const { question, state, gold, start, accepted } = $derived(detail.value)}
  <section class="stack" aria-label="Case">
    <h2 class="statement">{question}</h2>
    <div class="cluster spread">
      <CaseState summary={detail.value} />
      <p class="cluster">
        {#if gold || state === 'accepted' || state === 'rejected'}
          <button class="button" onclick={() => setGold(!gold)}>
            {gold ? 'Stop using as gold' : 'Use as gold'}
          </button>
        {/if}
        <button class="button" onclick={() => (rejecting = true)}>Reject the question</button>
      </p>
    </div>
    {#if differences.length > 0}
      <p class="caption note">The reviews differ in {new Intl.ListFormat('en').format(differences)}.</p>
    {/if}
    <ul class="versions" aria-label="Versions">
      {#if accepted}
        <li class="panel stack">
          <h3 class="caption"><span class="badge" data-tone="green">Accepted</span></h3>
          {@render version(accepted, true)}
        </li>
      {/if}
      {#each standing as review (review.id)}
        <li class="panel stack">
          <h3 class="caption">
            <span class="badge" data-tone="blue">{VERDICTS[review.verdict]}</span> by {review.reviewer.name}
          </h3>
          {#if review.verdict === 'accept'}{@render version(review.annotation)}{/if}
          {#if review.verdict === 'reject'}<p>{REASONS[review.reason]}.</p>{/if}
        </li>
      {/each}
      <li class="panel stack">
        <h3 class="caption"><span class="badge">Before review</span></h3>
        {@render version(start)}
      </li>
    </ul>
  </section>

  <CaseHistory detail={detail.value} {standing} onchange={() => load()} />
  {#if may('admin')}<Withdrawal {id} />{/if}
{/if}

{#if rejecting}
  <RejectDialog
    onreject={(reason) => rule({ verdict: 'reject', reason })}
    onclose={() => (rejecting = false)}
  />
{/if}

<style>
  .versions {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(17rem, 100%), 1fr));
    gap: 0.75rem;
  }

  .versions li {
    align-content: start;
  }
</style>
