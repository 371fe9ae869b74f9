/** Draws numbers and writes them as people do. */
import { NUMBER_WORDS } from '../text/numbers.ts';
import type { Value } from './pattern-format.ts';
import { pick, type Random } from './random.ts';

const SCALES = [
  [1e12, 'trillion'],
  [1e9, 'billion'],
  [1e6, 'million'],
] as const;

/** Any whole number in the range, in bare digits: a year, an atomic number. */
export function drawInteger(low: number, high: number, random: Random): Value {
  const term = String(low + Math.floor(random() * (high - low + 1)));
  return { term, forms: [term] };
}

/** A round amount. A positive range is drawn on a log scale, so that every magnitude in it turns up. */
export function drawAmount(low: number, high: number, random: Random): Value {
  const exact = low > 0 ? low * (high / low) ** random() : low + (high - low) * random();
  const rounded = Number(exact.toPrecision(pick([1, 2, 2, 3], random)));
  const amount = Math.min(high, Math.max(low, rounded));
  const term = String(amount);
  const grouped = amount.toLocaleString('en-US', { maximumFractionDigits: 20 });
  const scale = SCALES.find(([size]) => amount >= size);
  const spelled = scale ? `${amount / scale[0]} ${scale[1]}` : term;
  const worded = spelled.replace(/^\d+(?= |$)/, (digits) => NUMBER_WORDS[Number(digits)] ?? digits);
  return { term, forms: [pick([term, grouped, spelled, worded], random)!] };
}
