<script lang="ts">
  import Answer from '../answer/Answer.svelte';
  import type { Outcome } from '../api.ts';
  import Sparql from '../working/Sparql.svelte';
  import Working from '../working/Working.svelte';
  import { asker } from './asker.svelte.ts';
  import Feedback from './Feedback.svelte';

  const { outcome }: { outcome: Outcome } = $props();
</script>

{#if 'reply' in outcome}
  <Answer reply={outcome.reply} />
  <!-- Feedback does not reopen a case that is decided. -->
  {#if !outcome.reply.reviewed}<Feedback reply={outcome.reply} />{/if}
  <Working reply={outcome.reply} times={outcome.times} />
{:else}
  {const { title, status, detail, sparql } = $derived(outcome.failure)}
  <section class="stack" aria-label="Problem">
    <h2 class="statement">{title}</h2>
    <p>{detail}</p>
    {#if status >= 500}
      <p><button class="button" onclick={() => asker.load()}>Try again</button></p>
    {/if}
    {#if sparql}
      <p class="caption">The question was understood, and you can run its query yourself.</p>
      <Sparql {sparql} slots={[]} />
    {/if}
  </section>
{/if}

<style>
  h2 {
    color: var(--accent);
  }
</style>
