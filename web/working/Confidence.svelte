<script lang="ts">
  const { confidence }: { confidence: number } = $props();

  // Rounding must not turn a likelihood into a certainty.
  const percent = $derived(Math.min(99, Math.round(confidence * 100)));
</script>

<span class="caption">
  <svg viewBox="-8 -8 16 16" aria-hidden="true">
    <circle r="6" />
    <circle r="6" class="share" pathLength="100" stroke-dasharray="{percent} 100" transform="rotate(-90)" />
  </svg>
  {percent || 'under 1'}% confident
</span>

<style>
  span {
    display: inline-flex;
    gap: 0.4rem;
    align-items: center;
    white-space: nowrap;
  }

  svg {
    width: 1rem;
    fill: none;
    stroke: var(--rule);
    stroke-width: 3;
  }

  .share {
    stroke: var(--accent);
  }
</style>
