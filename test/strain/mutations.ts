/** Damaged copies of good input. QUIDDITY_FUZZ=N runs N times as many, from seed N. */
import fc from 'fast-check';
import { awkwardText } from '../support/fast-check.ts';

const EFFORT = Number(process.env.QUIDDITY_FUZZ ?? 1);

export const fuzz = (property, runs) => fc.assert(property, { seed: EFFORT, numRuns: runs * EFFORT });
export const TIMEOUT = 60_000 * EFFORT;

const MARKS = [...'[]{}()<>"\'\\#?$.,;:|/^*+-!=@_%&\t\r\n\0 ', '"""', '\ud800', '\ufeff', '\u2028', '🚀'];
const WORDS = [
  '__proto__',
  'constructor',
  'toString',
  'null',
  '-0',
  '1e999',
  '9'.repeat(30),
  'Q0',
  'P1',
  '%ff',
];

export const oddText = fc.oneof(awkwardText, fc.constantFrom('', ...MARKS, ...WORDS));

export const oddValue = fc.oneof(
  oddText,
  fc.constantFrom(null, true, 0, -1, 0.5, 2 ** 31, 2 ** 53, 1e308, [], {}, [[]], [null], { toString: 1 }),
  fc.jsonValue({ maxDepth: 2 }),
  oddText.map((text) => text.repeat(300)),
);

const edits = (payload) =>
  fc.array(fc.record({ place: fc.noBias(fc.nat()), size: fc.nat(12), kind: fc.nat(3), payload }), {
    minLength: 1,
    maxLength: 3,
  });

function editText(text, { place, size, kind, payload }) {
  const at = place % (text.length + 1);
  const piece = text.slice(at, at + size);
  const middle = ['', payload, payload + piece, piece.repeat(size === 3 ? 1500 : 2)][kind];
  return text.slice(0, at) + middle + text.slice(at + size);
}

export const damagedText = (samples, words = []) =>
  fc
    .tuple(fc.constantFrom(...samples), edits(fc.oneof(oddText, fc.constantFrom('', ...words))))
    .map(([sample, all]) => all.reduce(editText, sample));

const placesIn = (value) =>
  Object.entries(typeof value === 'object' ? (value ?? {}) : {}).flatMap(([key, inner]) => [
    [value, key],
    ...placesIn(inner),
  ]);

function editJson(value, { place, kind, payload }) {
  const places = placesIn(value);
  if (places.length === 0) return value;
  const [holder, key] = places[place % places.length];
  const old = holder[key];
  if (kind === 0) delete holder[key];
  else if (kind === 1 && typeof old === 'string')
    holder[key] = editText(old, {
      place: place >> 8,
      size: place % 5,
      kind: place % 4,
      payload: `${JSON.stringify(payload)}`.slice(1, -1),
    });
  else holder[key] = structuredClone(payload);
  return value;
}

export const damagedJson = (samples) =>
  fc
    .tuple(fc.constantFrom(...samples), edits(oddValue))
    .map(([sample, all]) => all.reduce(editJson, structuredClone(sample)));
