<script lang="ts">
  import type { Reply } from '../../core/reply.ts';
  import type { StageTime } from '../api.ts';
  import QueryDiagram from '../diagram/QueryDiagram.svelte';
  import Confidence from './Confidence.svelte';
  import MarkedQuestion from './MarkedQuestion.svelte';
  import Readings from './Readings.svelte';
  import Sparql from './Sparql.svelte';
  import SparqlCode from './SparqlCode.svelte';
  import Step from './Step.svelte';

  const { reply, times }: { reply: Reply; times: StageTime[] } = $props();

  const { question, slots, reading, diagram, sparql, executed, alternatives, model } = $derived(reply);
  const unsure = $derived(reply.status === 'unsure');
  const runDetails = $derived([
    `model ${model.version} (${model.tier})`,
    ...times.map(({ stage, milliseconds }) => `${stage}\u00a0${Math.round(milliseconds)}\u00a0ms`),
  ]);
</script>

{#if reading || slots.length > 0}
  <h2>{unsure ? 'How far it got' : 'How it was reached'}</h2>

  <Step title="Question"><MarkedQuestion {question} {slots} /></Step>

  {#if reading}
    <Step title={unsure ? 'Best guess' : 'Reading'}>
      <div>
        <p class="reading">{reading}</p>
        {#if reply.reviewed}
          <span class="caption">Reviewers accepted this reading of the question.</span>
        {:else}
          <Confidence confidence={reply.confidence} />
        {/if}
      </div>
    </Step>
  {/if}

  {#if diagram}
    <Step title="Diagram"><QueryDiagram {diagram} {slots} /></Step>
  {/if}

  {#if sparql}
    <Step title="SPARQL">
      <Sparql {sparql} {slots} />
      {#if executed && executed !== sparql}
        <details>
          <summary class="caption">The query as it ran, with its guards</summary>
          <SparqlCode sparql={executed} {slots} />
        </details>
      {/if}
    </Step>
  {/if}

  {#if !unsure && alternatives.length > 0}
    <Step title="Other readings"><Readings {reply} /></Step>
  {/if}

  <Step title="This run"><p class="caption run">{runDetails.join(' · ')}</p></Step>
{/if}

<style>
  h2 {
    display: flex;
    gap: 1rem;
    align-items: center;
    margin-top: clamp(2.5rem, 7vw, 3.75rem);
    font-weight: 500;
  }

  h2::after {
    content: '';
    flex: 1;
    border-top: 1px solid var(--rule);
  }

  .reading {
    font-size: 1.375rem;
  }

  details[open] summary {
    margin-bottom: 0.75rem;
  }

  .run {
    padding-top: 0.25rem;
  }
</style>
