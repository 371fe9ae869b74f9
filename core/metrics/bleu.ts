/** BLEU over words that are already cut, as sacrebleu computes it with `tokenize="none"`. */

const ORDERS = [1, 2, 3, 4];

const gramsOf = (words: string[], order: number): string[] =>
  words.slice(order - 1).map((_, at) => words.slice(at, at + order).join(' '));

function clippedMatches(written: string[], reference: string[]): number {
  const left = new Map<string, number>();
  for (const gram of reference) left.set(gram, (left.get(gram) ?? 0) + 1);
  return written.filter((gram) => {
    const count = left.get(gram) ?? 0;
    left.set(gram, count - 1);
    return count > 0;
  }).length;
}

/** Both lengths, then the matches and the total of each order. A corpus's counts are the sum of its sentences'. */
export const bleuCounts = (written: string[], reference: string[]): number[] => [
  written.length,
  reference.length,
  ...ORDERS.flatMap((order) => {
    const grams = gramsOf(written, order);
    return [clippedMatches(grams, gramsOf(reference, order)), grams.length];
  }),
];

/** From 0 to 100. An order with no match counts half a match, the next a quarter, and so on. */
export function bleu([length, referenceLength, ...orders]: number[]): number {
  if (orders[0] === 0) return 0;
  let [logSum, smoothing] = [0, 1];
  for (const order of ORDERS) {
    const [matches, total] = orders.slice(2 * order - 2) as [number, number];
    if (total === 0) return 0;
    logSum += Math.log((matches || (smoothing /= 2)) / total);
  }
  return 100 * Math.exp(Math.min(0, 1 - referenceLength! / length!) + logSum / ORDERS.length);
}
