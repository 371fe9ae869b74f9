<script lang="ts">
  import type { Preview } from '../../core/review/api.ts';
  import Rows from './Rows.svelte';
  import ValueList from './ValueList.svelte';

  const { answer, unknown = [] }: { answer: NonNullable<Preview['answer']>; unknown?: string[] } = $props();

  const unknownNames = $derived(new Intl.ListFormat('en').format(unknown.map((name) => `“${name}”`)));
</script>

{#if answer.status === 'answered'}
  <Rows columns={answer.columns} rows={answer.rows} />
{:else}
  <p class="statement">{answer.text}</p>
{/if}

{#if answer.truncated}
  <p class="caption note">The list was cut: the graph holds more than these {answer.rows.length}.</p>
{/if}
{#if unknownNames}
  <p class="caption note">Not in this graph: {unknownNames}.</p>
{/if}
{#each answer.notes as note, index (index)}
  <p class="caption note">{note}</p>
{/each}

{#each answer.known as { reading, values }, index (index)}
  <h3 class="caption">What the graph does hold: {reading}</h3>
  <ValueList cells={values} />
{/each}

<style>
  h3 {
    margin-top: 0.75rem;
  }
</style>
