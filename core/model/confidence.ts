import type { Calibration } from './bundle.ts';

export const UNCALIBRATED: Calibration = { slope: 1, intercept: 0 };

const logOdds = (probability: number): number =>
  Math.log((probability + 1e-6) / (1 - Math.min(probability, 1) + 1e-3));
const sigmoid = (value: number): number => 1 / (1 + Math.exp(-value));

export const calibrated = (probability: number, { slope, intercept }: Calibration): number =>
  sigmoid(slope * logOdds(probability) + intercept);

/** Platt scaling, by gradient descent. */
export function fitCalibration(outcomes: { probability: number; isRight: boolean }[]): Calibration {
  const fit = { ...UNCALIBRATED };
  const rate = 0.2 / outcomes.length;
  for (let round = 0; round < 3000; round++) {
    const before = { ...fit };
    for (const { probability, isRight } of outcomes) {
      const error = calibrated(probability, before) - Number(isRight);
      fit.slope -= rate * error * logOdds(probability);
      fit.intercept -= rate * error;
    }
  }
  return fit;
}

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
