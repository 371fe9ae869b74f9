<script lang="ts">
  import { untrack } from 'svelte';
  import Workbench from '../editor/Workbench.svelte';
  import Guide from '../Guide.svelte';
  import KeyButton from '../KeyButton.svelte';
  import { counted } from '../words.ts';
  import { Desk } from './desk.svelte.ts';
  import { filterFrom } from './filter.ts';
  import Provenance from './Provenance.svelte';
  import QueueFilters from './QueueFilters.svelte';
  import Recent from './Recent.svelte';
  import Refusals from './Refusals.svelte';
  import { stored } from './stored.ts';
  import Verdicts from './Verdicts.svelte';

  const RETRY_MS = 5000;

  const props: { userId: string } = $props();
  const userId = untrack(() => props.userId);

  const desk = new Desk(userId, filterFrom(location.search));
  const guided = stored(userId, 'guided', false);
  const { current, queue } = $derived(desk);
  const editor = $derived(current?.editor);
  const filters = $derived(Object.values(desk.filter).filter(Boolean).length);
  let dialog = $state<'guide' | 'recent' | 'filter' | undefined>(guided.get() ? undefined : 'guide');

  function onclose() {
    guided.set(true);
    dialog = undefined;
  }

  $effect(() => current && desk.keepDraft(current));

  $effect(() => {
    if (editor) scrollTo(0, 0);
  });

  $effect(() => {
    if (!queue.error) return;
    const timer = setTimeout(() => desk.refill(), RETRY_MS);
    return () => clearTimeout(timer);
  });
</script>

<svelte:window ononline={() => desk.refill()} />

<h1 class="visually-hidden">Review</h1>
<div class="cluster spread top">
  <div>
    {#if current}<Provenance {...current} />{/if}
  </div>
  <div class="cluster tools">
    <button class="button quiet" onclick={() => (dialog = 'filter')}>
      {filters ? counted(filters, 'filter') : 'All cases'}
    </button>
    <KeyButton class="button quiet" key="H" onclick={() => (dialog = 'recent')}>Recent work</KeyButton>
    <KeyButton class="button quiet" key="?" onclick={() => (dialog = 'guide')}>Guide</KeyButton>
  </div>
</div>
<Refusals {desk} />

<div class="case">
  {#if current && editor}
    {#each current.task.comments as comment, index (index)}
      <p class="caption note">Your comment: {comment}</p>
    {/each}
    {#key editor}<Workbench {editor} />{/key}
  {:else if queue.busy}
    <p class="caption">Fetching a case…</p>
  {:else}
    <section class="stack narrow rest">
      <h2 class="title">{queue.error ? 'The next case cannot be fetched' : 'Nothing is left to review'}</h2>
      {#if queue.error}
        <p>{queue.error} Your work is kept, and this page keeps trying.</p>
      {:else}
        <p>
          {filters ? 'No more cases match your filter.' : 'Thank you.'} See the
          <a href="/progress">progress</a>, or
          <a href="/">ask a question</a> and report its answer.
        </p>
      {/if}
    </section>
  {/if}
</div>

<Verdicts {desk} />

{#if dialog === 'guide'}
  <Guide {onclose} />
{:else if dialog === 'recent'}
  <Recent {desk} {onclose} />
{:else if dialog === 'filter'}
  <QueueFilters {desk} {onclose} />
{/if}

<style>
  .top {
    row-gap: 0;
    padding-top: 0.5rem;
    border-top: 1px solid var(--rule);
  }

  .tools {
    gap: 0;
    margin-inline: -0.5rem;
  }

  .case {
    margin-bottom: 1.5rem;
  }

  .rest {
    margin-top: 7vh;
  }
</style>
