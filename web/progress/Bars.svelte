<script lang="ts">
  interface Props {
    title: string;
    bars: { label: string; value: number | null }[];
    /** The value of a full bar. Without it, the largest fills its row. */
    full?: number;
    tone: string;
    note: string;
  }

  const { title, bars, full, tone, note }: Props = $props();

  const most = $derived(full ?? Math.max(1, ...bars.map(({ value }) => value ?? 0)));
  const format = $derived(
    new Intl.NumberFormat('en', { minimumFractionDigits: full ? 2 : 0, maximumFractionDigits: 2 }),
  );
</script>

<section class="stack topic" aria-label={title} data-tone={tone}>
  <div>
    <h2>{title}</h2>
    <p class="caption">{note}</p>
  </div>
  <ul class="caption">
    {#each bars as { label, value }, index (index)}
      <li>
        <span>{label}</span>
        <span class="track"><span style:width="{(100 * Math.max(0, value ?? 0)) / most}%"></span></span>
        <span class="value">{value === null ? 'too few' : format.format(value)}</span>
      </li>
    {:else}
      <li class="none">None yet.</li>
    {/each}
  </ul>
</section>

<style>
  ul {
    display: grid;
    grid-template-columns: minmax(0, 2fr) minmax(0, 3fr) auto;
    gap: 0.4rem 0.75rem;
    align-items: center;
    color: var(--ink);
  }

  li {
    display: contents;
  }

  .track {
    display: flex;
    height: 0.6rem;
    overflow: hidden;
    border-radius: 0.3rem;
    background: var(--wash);
  }

  .track span {
    background: var(--tone);
  }

  .value {
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
</style>
