import fc from 'fast-check';
import { expect, test } from 'vitest';
import { columnsOf, ticksTo } from '../../web/progress/columns.ts';

test('a day on which nothing changed keeps the totals of the day before', () => {
  const history = [
    { day: '2026-02-27', states: { accepted: 1 } },
    { day: '2026-03-01', states: { accepted: 5 } },
  ];
  const last = columnsOf(history, '2026-03-02').slice(-5);
  expect(last.map(({ states }) => states?.accepted)).toEqual([undefined, 1, 1, 5, 5]);
});

test('years of history fit the chart and end today', () => {
  const columns = columnsOf([{ day: '2020-01-01', states: {} }], '2026-03-02');
  expect([columns.length <= 60, columns.at(-1).day]).toEqual([true, '2026-03-02']);
});

test('the axis has a few whole ticks and holds the tallest column', () => {
  const fits = (most) => {
    const ticks = ticksTo(most);
    return ticks.length >= 2 && ticks.length <= 5 && ticks.at(-1) >= most && ticks.every(Number.isInteger);
  };
  fc.assert(fc.property(fc.nat(5_000_000), fits), { seed: 1, examples: [[0], [1], [41]] });
});
