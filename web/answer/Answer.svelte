<script lang="ts">
  import type { Reply } from '../../core/reply.ts';
  import { GRAPHS } from '../graphs.ts';
  import Readings from '../working/Readings.svelte';
  import Rows from './Rows.svelte';
  import ValueList from './ValueList.svelte';

  const HEADINGS: Record<Reply['status'], string> = {
    answered: 'Answer',
    empty: 'Nothing found',
    parsed: 'Not run',
    unsure: 'Not sure',
  };

  const { reply }: { reply: Reply } = $props();

  const heading = $derived(reply.rows.length > 1 ? `${reply.rows.length} answers` : HEADINGS[reply.status]);
  const unknownNames = $derived(new Intl.ListFormat('en').format(reply.unknown.map((name) => `“${name}”`)));
</script>

<section class="stack" aria-label="Answer" data-status={reply.status}>
  <h2 class="eyebrow"><strong>{heading}</strong> · {GRAPHS[reply.graph].name}</h2>

  {#if reply.status === 'answered'}
    <Rows columns={reply.columns} rows={reply.rows} />
  {:else}
    <p class="statement">{reply.text}</p>
  {/if}

  {#if reply.truncated}
    <p class="caption note">The list was cut: the graph holds more than these {reply.rows.length}.</p>
  {/if}
  {#if unknownNames}
    <p class="caption note">Not in this graph: {unknownNames}.</p>
  {/if}
  {#each reply.notes as note, index (index)}
    <p class="caption note">{note}</p>
  {/each}

  {#each reply.known as { reading, values }, index (index)}
    <h3 class="caption">What the graph does hold: {reading}</h3>
    <ValueList cells={values} />
  {/each}

  {#if reply.status === 'unsure' && reply.alternatives.length > 0}
    <h3 class="caption">Did you mean one of these?</h3>
    <Readings {reply} />
  {/if}
</section>

<style>
  strong {
    color: var(--accent);
    font-weight: inherit;
  }

  h3 {
    margin-top: 0.75rem;
  }

  .note {
    padding-left: 0.75rem;
    border-left: 2px solid var(--accent);
  }
</style>
