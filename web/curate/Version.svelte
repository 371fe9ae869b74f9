<script lang="ts">
  import type { Snippet } from 'svelte';
  import { printQuery } from '../../core/query/print.ts';
  import { faultsOf, queryOf, type Annotation } from '../../core/review/annotation.ts';
  import { Remote } from '../controls/remote.svelte.ts';
  import type { Preview } from '../../core/review/api.ts';
  import { entries, fetchPreview } from '../review/lookups.ts';
  import { filledSlots } from '../review/words.ts';
  import MarkedQuestion from '../working/MarkedQuestion.svelte';
  import SparqlCode from '../working/SparqlCode.svelte';

  interface Props {
    annotation: Annotation;
    /** The buttons, which are told whether the annotation can be accepted as it is. */
    children: Snippet<[boolean]>;
  }

  const { annotation, children }: Props = $props();

  const slots = $derived(filledSlots(annotation, entries));
  const faults = $derived(faultsOf(annotation));
  const preview = new Remote<Preview>();

  $effect(() => {
    if (faults.length === 0) void preview.run(fetchPreview(annotation));
  });
</script>

<MarkedQuestion question={annotation.question} {slots} />
{#if faults[0]}
  <p class="caption note">{faults[0].message}</p>
{:else}
  <p>{preview.value?.reading}</p>
  <p class="caption note answer">{preview.value?.answer?.text ?? preview.value?.failure ?? preview.error}</p>
  <SparqlCode sparql={printQuery(queryOf(annotation))} {slots} />
{/if}
<p class="cluster">{@render children(faults.length === 0)}</p>

<style>
  .answer {
    color: var(--ink);
  }
</style>
