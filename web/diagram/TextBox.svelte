<script lang="ts">
  import type { Diagram } from '../../core/reply.ts';
  import type { Box } from './figure.ts';
  import { FONTS, LINE_HEIGHT } from './text.ts';

  type Kind = Diagram['nodes'][number]['kind'] | 'label';

  const { box, kind, tone }: { box: Box; kind: Kind; tone?: string } = $props();

  const { x, y, width, height, lines } = $derived(box);
</script>

<g class={kind} data-tone={tone} transform="translate({x} {y})">
  <rect x={-width / 2} y={-height / 2} {width} {height} />
  {#each lines as { text, role }, index (index)}
    <text y={(index - (lines.length - 1) / 2) * LINE_HEIGHT} style:font={FONTS[role]}>{text}</text>
  {/each}
</g>

<style>
  rect {
    fill: var(--wash, var(--card));
    stroke: var(--tone, var(--line));
    stroke-width: 1.25;
    rx: 10px;
  }

  text {
    fill: var(--tone, var(--ink));
    text-anchor: middle;
    dominant-baseline: central;
  }

  .answer {
    --wash: var(--accent);
    --tone: var(--card);
  }

  .literal rect {
    rx: 2px;
  }

  .variable rect {
    stroke-dasharray: 4 3;
  }

  .statement {
    --wash: var(--rule);
  }

  .answer rect,
  .statement rect,
  .label rect {
    stroke: none;
  }

  .label text {
    fill: var(--muted);
  }
</style>
