<script lang="ts" module>
  /** Kept while a case is open, so that going back returns to the same list. */
  let choice = $state('state=disputed');
</script>

<script lang="ts">
  import { CASE_STATES, type CasesReply } from '../../core/review/api.ts';
  import { request } from '../api.ts';
  import Alert from '../controls/Alert.svelte';
  import { Remote } from '../controls/remote.svelte.ts';
  import { STATES } from '../review/words.ts';
  import CaseState from './CaseState.svelte';

  let question = $state('');
  const list = new Remote(fetchCases());

  async function fetchCases(before?: CasesReply): Promise<CasesReply> {
    const asked = question.trim() ? `q=${encodeURIComponent(question.trim())}` : choice;
    const { cases, next } = await request<CasesReply>(
      `/api/curate/cases?${asked}${before ? `&after=${before.next}` : ''}`,
    );
    return { cases: [...(before?.cases ?? []), ...cases], next };
  }

  function load(event: Event) {
    event.preventDefault();
    if (event.type === 'change') question = '';
    void list.run(fetchCases());
  }
</script>

<section class="stack" aria-label="Cases" aria-busy={list.busy}>
  <form class="cluster" onsubmit={load}>
    <select class="field" aria-label="Which cases" bind:value={choice} onchange={load}>
      {#each CASE_STATES as state (state)}<option value="state={state}">{STATES[state].name}</option>{/each}
      <option value="gold=true">Gold</option>
    </select>
    <input
      class="field"
      type="search"
      size="32"
      aria-label="A whole question"
      placeholder="or a whole question"
      bind:value={question}
    />
    <button class="button">Find</button>
  </form>
  <Alert text={list.error} />
  <ul class="ruled">
    {#each list.value?.cases ?? [] as summary (summary.id)}
      <li class="cluster spread">
        <a href="#case-{summary.id}">{summary.question}</a>
        <CaseState {summary} />
      </li>
    {/each}
  </ul>
  {#if list.value?.cases.length === 0}<p class="caption">There are no such cases.</p>{/if}
  {#if list.value?.next}
    <p><button class="button" onclick={() => list.run(fetchCases(list.value))}>Show more</button></p>
  {/if}
</section>
