<script lang="ts">
  import type { Progress } from '../../core/review/api.ts';
  import { request } from '../api.ts';
  import Alert from '../controls/Alert.svelte';
  import { Remote } from '../controls/remote.svelte.ts';
  import Masthead from '../Masthead.svelte';
  import { counted, SHAPE_NAMES } from '../review/words.ts';
  import Bars from './Bars.svelte';
  import History from './History.svelte';

  const progress = new Remote(request<Progress>('/api/progress'));
</script>

<Masthead />

<main class="wide stack sections">
  {#if progress.value}
    {const { states, history, agreement, corrected, contributors } = $derived(progress.value)}
    {const total = $derived(Object.values(states).reduce((sum, count) => sum + count))}
    <h1 class="title">
      {(states.accepted + states.rejected).toLocaleString('en')} of {counted(total, 'case')} decided.
      <a href="/review">Review the next.</a>
    </h1>
    <History {history} {states} />
    <div class="charts">
      <Bars
        title="Agreement"
        note="Over {counted(
          agreement.cases,
          'case',
        )} with two or more reviewers. Krippendorff’s α is 1 for full agreement and 0 for chance."
        tone="green"
        full={1}
        bars={[
          { label: 'Template, α', value: agreement.alpha.template },
          { label: 'Entities, α', value: agreement.alpha.entities },
          { label: 'Slots, α', value: agreement.alpha.slots },
          { label: 'Slots, span F1', value: agreement.spanF1 },
        ]}
      />
      <Bars
        title="Contributors"
        note="By number of reviews."
        tone="blue"
        bars={contributors.map(({ name, reviews }) => ({ label: name, value: reviews }))}
      />
      <Bars
        title="Most corrected properties"
        note="By number of corrected cases."
        tone="rust"
        bars={corrected.properties.map(({ label, count }) => ({ label, value: count }))}
      />
      <Bars
        title="Most corrected shapes"
        note="By number of corrected cases."
        tone="rust"
        bars={corrected.shapes.map(({ shape, count }) => ({ label: SHAPE_NAMES[shape], value: count }))}
      />
    </div>
  {/if}
  <Alert text={progress.error} />
</main>

<style>
  h1 {
    margin-top: 1rem;
  }

  h1 a {
    color: var(--muted);
  }

  .charts {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(24rem, 100%), 1fr));
    gap: 2rem 3rem;
  }
</style>
