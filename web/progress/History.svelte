<script lang="ts">
  import type { CaseState, Progress } from '../../core/review/api.ts';
  import { STATES } from '../review/words.ts';
  import { columnsOf, ticksTo } from './columns.ts';

  const [HEIGHT, TOP, BOTTOM, LEFT] = [260, 10, 26, 40];
  /** From the floor up: what is settled, then what is under way, then what waits. */
  const ORDER: CaseState[] = ['accepted', 'rejected', 'disputed', 'reviewing', 'imported', 'predicted'];

  const { history, states: totals }: Pick<Progress, 'history' | 'states'> = $props();

  const sum = (states: Progress['states'] | undefined, among = ORDER) =>
    among.reduce((total, state) => total + (states?.[state] ?? 0), 0);
  const nameOf = (day: string) =>
    new Date(day).toLocaleDateString('en', { day: 'numeric', month: 'short', timeZone: 'UTC' });

  let width = $state(0);
  const columns = $derived(columnsOf(history, new Date().toISOString().slice(0, 10)));
  const ticks = $derived(ticksTo(Math.max(...columns.map(({ states }) => sum(states)))));
  const pitch = $derived((width - LEFT) / columns.length);
  const labelEvery = $derived(Math.ceil(70 / pitch));
  const y = (count: number) => TOP + (HEIGHT - TOP - BOTTOM) * (1 - count / ticks.at(-1)!);
</script>

<section class="stack" aria-label="Cases by state">
  <dl>
    {#each ORDER as state (state)}
      <div data-tone={STATES[state].tone}>
        <dt class="caption">{STATES[state].name}</dt>
        <dd>{totals[state].toLocaleString('en')}</dd>
      </div>
    {/each}
  </dl>
  <div class="panel">
    <div bind:clientWidth={width}>
      {#if width > 0}
        <svg
          class="caption"
          {width}
          height={HEIGHT}
          role="img"
          aria-label="Cases by state over time. The table below has the figures."
        >
          {#each ticks as tick (tick)}
            <line x1={LEFT} x2={width} y1={y(tick)} y2={y(tick)} />
            <text x={LEFT - 8} y={y(tick) + 4}>{tick.toLocaleString('en', { notation: 'compact' })}</text>
          {/each}
          {#each columns as { day, states }, index (day)}
            {#each ORDER.filter((state) => states?.[state]) as state (state)}
              {const top = $derived(y(sum(states, ORDER.slice(0, ORDER.indexOf(state) + 1))))}
              <rect
                data-tone={STATES[state].tone}
                x={LEFT + (index + 0.1) * pitch}
                y={top}
                width={0.8 * pitch}
                height={y(0) - y(states![state])}
              >
                <title>{`${nameOf(day)}: ${states![state]} ${STATES[state].name.toLowerCase()}`}</title>
              </rect>
            {/each}
            {#if (columns.length - 1 - index) % labelEvery === 0}
              <text
                class={{ centred: labelEvery === 1 }}
                x={LEFT + (index + (labelEvery === 1 ? 0.5 : 0.9)) * pitch}
                y={HEIGHT - 6}
              >
                {nameOf(day)}
              </text>
            {/if}
          {/each}
        </svg>
      {/if}
    </div>
  </div>
  <p class="caption">
    Predicted and imported cases have no review yet. Annotated ones wait for reviewers to agree, and disputed
    ones for a curator.
  </p>
  <details class="caption">
    <summary>The chart as a table</summary>
    <table>
      <thead>
        <tr>
          <th>Day</th>{#each ORDER as state (state)}<th>{STATES[state].name}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each history as { day, states } (day)}
          <tr>
            <th>{day}</th>{#each ORDER as state (state)}<td>{states[state]}</td>{/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </details>
</section>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(5.5rem, 1fr));
    gap: 1rem;
  }

  dl div {
    padding-top: 0.4rem;
    border-top: 4px solid var(--fill, var(--tone));
  }

  dd {
    font-size: clamp(1.5rem, 4vw, 2.1rem);
    line-height: 1.25;
  }

  svg {
    display: block;
    max-width: 100%;
  }

  line {
    stroke: var(--rule);
  }

  rect {
    fill: var(--fill, var(--tone));
    stroke: var(--card);
  }

  text {
    fill: var(--muted);
    font-size: 0.75rem;
    text-anchor: end;
  }

  .centred {
    text-anchor: middle;
  }

  /* What has no review yet is paler. */
  [data-tone='ochre'],
  [data-tone='violet'] {
    --fill: color-mix(in srgb, var(--tone) 45%, var(--card));
  }

  table {
    width: 100%;
    text-align: right;
  }
</style>
