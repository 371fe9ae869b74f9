<script lang="ts">
  import type { Fault } from '../../../core/review/annotation.ts';
  import type { Preview } from '../../../core/review/api.ts';
  import Findings from '../../answer/Findings.svelte';
  import type { Remote } from '../../controls/remote.svelte.ts';

  const {
    preview,
    gap,
    onretry,
  }: { preview: Remote<Preview | undefined>; gap?: Fault; onretry: () => void } = $props();

  const { value, busy, error } = $derived(preview);
  const failure = $derived(error || value?.failure);
  const count = $derived(value?.answer?.rows.length ?? 0);
</script>

<section class="panel stack" aria-label="Answer" aria-busy={busy}>
  <h2 class="eyebrow">{count > 1 && !failure ? `${count} answers` : 'Answer'}</h2>
  {#if gap}
    <p class="caption">No answer yet. {gap.message}</p>
  {:else if failure}
    <p class="cluster alert">{failure} <button class="button" onclick={onretry}>Try again</button></p>
  {:else if value?.answer}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (a long answer scrolls) -->
    <div class="stack findings" tabindex={count > 1 ? 0 : undefined}><Findings answer={value.answer} /></div>
  {:else}
    <p class="caption">Looking for the answer…</p>
  {/if}
  {#if value && !error && !gap}<p class="reading">
      <span class="caption">Read as</span>
      {value.reading}
    </p>{/if}
</section>

<style>
  section {
    --answer-size: 2.1rem;
    --list-size: 1.0625rem;

    gap: 0.4rem;
    padding-block: 0.8rem;
  }

  [aria-busy='true'] > * {
    opacity: 0.45;
    transition: opacity 0.2s 0.15s;
  }

  .findings {
    max-height: 12rem;
    padding-block: 0.2rem;
    overflow-y: auto;
  }

  .findings :global(.statement) {
    font-size: 1.25rem;
  }

  .reading {
    padding-top: 0.5rem;
    border-top: 1px solid var(--rule);
    font-size: 1.0625rem;
  }
</style>
