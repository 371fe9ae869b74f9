<script lang="ts">
  import type { Health } from '../core/reply.ts';
  import { fetchHealth } from './api.ts';
  import { asker } from './ask/asker.svelte.ts';
  import Examples from './ask/Examples.svelte';
  import PageLink from './ask/PageLink.svelte';
  import QuestionForm from './ask/QuestionForm.svelte';
  import Result from './ask/Result.svelte';
  import GraphNotice from './GraphNotice.svelte';
  import Masthead from './Masthead.svelte';

  let health = $state.raw<Health | null>(null);
  void fetchHealth().then((fetched) => (health = fetched));
  void asker.load();

  const { inquiry, outcome, loading } = $derived(asker);
  const reply = $derived(outcome && 'reply' in outcome ? outcome.reply : null);
  const graph = $derived(reply?.graph ?? health?.graph);
  const atDeadEnd = $derived(reply?.status === 'unsure' && reply.alternatives.length === 0);
  const announcement = $derived.by(() => {
    if (loading) return 'Looking for the answer…';
    return outcome && 'failure' in outcome ? outcome.failure.detail : reply?.text;
  });
</script>

<svelte:window onpopstate={() => asker.load()} />
<svelte:head><title>{inquiry ? `${inquiry.question} · Quiddity` : 'Quiddity'}</title></svelte:head>

<Masthead><PageLink href="/">Quiddity</PageLink></Masthead>

<main tabindex="-1">
  <h1 class={{ 'visually-hidden': inquiry }}>
    Ask Wikidata a question. <span>See how it was answered.</span>
  </h1>
  <QuestionForm />
  <p class="visually-hidden" role="status">{announcement}</p>

  {#if inquiry}
    <div class="result" aria-busy={loading} inert={loading}>
      {#if outcome}
        {#key outcome}<Result {outcome} />{/key}
      {:else}
        <p class="caption">{announcement}</p>
      {/if}
    </div>
  {/if}
  {#if !inquiry || atDeadEnd}<Examples />{/if}
</main>

{#if graph}
  <GraphNotice {graph} degraded={inquiry ? [] : (health?.degraded ?? [])} />
{/if}

<style>
  h1 {
    margin-block: clamp(1rem, 7vh, 4.5rem) 1.75rem;
    font-size: clamp(1.85rem, 7vw, 3.6rem);
    font-weight: 380;
    letter-spacing: -0.02em;
    line-height: 1.08;
  }

  h1 span {
    display: block;
    color: var(--muted);
  }

  .result {
    margin-top: clamp(2rem, 5vw, 3rem);
  }

  .result[inert] {
    opacity: 0.45;
    transition: opacity 0.2s 0.15s;
  }
</style>
