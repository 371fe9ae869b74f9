<script lang="ts">
  import type { Diagram, FilledSlot } from '../../core/reply.ts';
  import { toneOf } from '../slots.ts';
  import { fitFigure, roundedPath } from './layout.ts';
  import TextBox from './TextBox.svelte';

  const { diagram, slots }: { diagram: Diagram; slots: FilledSlot[] } = $props();
  const arrowId = $props.id();

  let availableWidth = $state(0);

  function nameOf(id: string): string {
    const { label, kind, notes } = diagram.nodes.find((node) => node.id === id)!;
    return [label || kind, ...notes].join(' ');
  }

  const description = $derived(
    diagram.edges.map(({ from, label, to }) => `${nameOf(from)}, ${label}: ${nameOf(to)}.`).join(' '),
  );
</script>

<div class="panel">
  <div bind:clientWidth={availableWidth}>
    {#if availableWidth > 0}
      {const { width, height, nodes, edges } = $derived(fitFigure(diagram, availableWidth))}
      <svg {width} {height} role="img" aria-label="The query as a graph. {description}">
        <marker
          id={arrowId}
          viewBox="0 0 8 8"
          refX="7.5"
          refY="4"
          markerWidth="7"
          markerHeight="7"
          orient="auto"
        >
          <path d="M0 .5 8 4 0 7.5Z" />
        </marker>
        {#each edges as { route, qualifier }, index (index)}
          <path class={['edge', { qualifier }]} d={roundedPath(route)} marker-end="url(#{arrowId})" />
        {/each}
        {#each edges as { box }, index (index)}
          <TextBox {box} kind="label" />
        {/each}
        {#each nodes as { id, box, kind, slot } (id)}
          <TextBox {box} {kind} tone={toneOf(slot, slots)} />
        {/each}
      </svg>
    {/if}
  </div>
</div>
{#if diagram.edges.some((edge) => edge.qualifier)}
  <p class="caption">A dotted arrow is a qualifier: a detail of the statement that it starts from.</p>
{/if}

<style>
  svg {
    display: block;
    max-width: 100%;
    margin: 0.75rem auto;
    overflow: visible;
  }

  marker {
    fill: var(--line);
  }

  .edge {
    fill: none;
    stroke: var(--line);
    stroke-width: 1.25;
  }

  .qualifier {
    stroke-dasharray: 2 3;
  }
</style>
