import { expect, test } from 'vitest';
import { splitAtSlots } from '../../web/slots.ts';
import { highlight } from '../../web/working/highlight.ts';

const slotAt = (slot: string, start: number | null, end: number | null) => ({
  slot,
  start,
  end,
  text: null,
  value: null,
  label: null,
});

test('slots that overlap or lack a span leave the question whole', () => {
  const slots = [slotAt('<obj_1>', 6, 15), slotAt('<obj_2>', null, null), slotAt('<sbj_1>', 2, 10)];
  expect(splitAtSlots('🗽 New York City?', slots)).toEqual([
    { text: '🗽 ' },
    { text: 'New York', slot: '<sbj_1>' },
    { text: ' City', slot: '<obj_1>' },
    { text: '?' },
  ]);
});

test('a query is set one clause to a line, with its strings and numbers untouched', () => {
  const lines = highlight('ASK { ?a wdt:P1 "x } \\" . y" . ?a wdt:P2 ?n FILTER(?n < -1.5) ?a wdt:P3 ?b }');
  expect(
    lines.map(({ depth, tokens }) => '  '.repeat(depth) + tokens.map(({ text }) => text).join('')),
  ).toEqual([
    'ASK {',
    '  ?a wdt:P1 "x } \\" . y" .',
    '  ?a wdt:P2 ?n',
    '  FILTER(?n < -1.5)',
    '  ?a wdt:P3 ?b',
    '}',
  ]);
});
