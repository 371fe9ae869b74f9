<script lang="ts">
  import type { Manifest } from '../../core/export/api.ts';
  import type { Shape } from '../../core/review/api.ts';
  import Bars from '../progress/Bars.svelte';
  import { counted, SHAPE_NAMES } from '../review/words.ts';
  import Section from './Section.svelte';

  const SHOWN_SOURCES = 12;

  const { manifest }: { manifest: Manifest } = $props();
  const { shapes, sources, accepted, preview } = $derived(manifest);
</script>

<div class="charts">
  <Bars
    title="Shapes"
    note="Cases by the kind of their query."
    tone="blue"
    bars={Object.entries(shapes).map(([shape, value]) => ({ label: SHAPE_NAMES[shape as Shape], value }))}
  />
  <Bars
    title={sources.length > SHOWN_SOURCES ? 'Largest sources' : 'Sources'}
    note="Each case is under its source’s licence. Reviewers accepted {counted(accepted, 'case')}."
    tone="green"
    bars={sources
      .slice(0, SHOWN_SOURCES)
      .map(({ name, licence, cases }) => ({ label: `${name} (${licence ?? 'no licence'})`, value: cases }))}
  />
</div>

<Section title="Preview">
  <ul class="stack">
    {#each preview as { question, query, source, split, reviewers }, index (index)}
      <li>
        <p>{question}</p>
        <code>{query}</code>
        <p class="caption">
          {source} · {split} · {reviewers > 0 ? `accepted by ${counted(reviewers, 'reviewer')}` : 'imported'}
        </p>
      </li>
    {/each}
  </ul>
</Section>

<style>
  .charts {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(24rem, 100%), 1fr));
    gap: 2rem 3rem;
  }
</style>
