import type { Calibration } from './bundle.ts';

export const UNCALIBRATED: Calibration = { slope: 1, intercept: 0, trust: {}, words: {}, graph: {} };

export const logOdds = (probability: number): number =>
  Math.log((probability + 1e-6) / (1 - Math.min(probability, 1) + 1e-3));
const sigmoid = (value: number): number => 1 / (1 + Math.exp(-value));

export type Features = Record<string, number>;
export type Confidence = Pick<Calibration, 'slope' | 'intercept' | 'trust'>;

export function weighted(features: Features, weights: Features): number {
  let sum = 0;
  for (const name in features) sum += features[name]! * (weights[name] ?? 0);
  return sum;
}

/** `evidence` is that of the question's best reading, so that the others keep their order behind it. */
export const calibrated = (
  probability: number,
  { slope, intercept, trust }: Confidence,
  evidence: Features = {},
): number => sigmoid(slope * logOdds(probability) + intercept + weighted(evidence, trust));

export function logSumExp(scores: number[]): number {
  const best = scores.reduce((a, b) => Math.max(a, b));
  return best + Math.log(scores.reduce((sum, score) => sum + Math.exp(score - best), 0));
}

/** The `count` best, none more than `margin` nats below the very best. */
export function bestOf<Item extends { score: number }>(
  items: Item[],
  count: number,
  margin = Infinity,
): Item[] {
  const sorted = items.toSorted((a, b) => b.score - a.score);
  return sorted.slice(0, count).filter(({ score }) => score >= sorted[0]!.score - margin);
}
