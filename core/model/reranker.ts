/** A log-linear choice among whole candidates. It corrects the stages' scores, so with no weights it changes nothing. */
import { logOdds, logSumExp, weighted } from './confidence.ts';
import type { Confidence, Features } from './confidence.ts';

export interface Option {
  /** A log-probability. */
  score: number;
  features: Features;
}

/** Options of which at least one is right. */
export interface Contest {
  options: (Option & { isRight: boolean })[];
  weight: number;
}

const ROUNDS = 200;
const RATE = 0.1;
/** In contests' worth. A feature that few of them show keeps a weight near 0. */
const SHRINKAGE = 3;
/** A contest whose right option has less chance than this is probably mislabelled, and counts for little. */
const NOISE = 0.1;

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at]! * b[at]!;
  return sum;
}

function softmax(scores: number[]): number[] {
  const total = logSumExp(scores);
  return scores.map((score) => Math.exp(score - total));
}

export const probabilities = (options: Option[], weights: Features): number[] =>
  softmax(options.map(({ score, features }) => score + weighted(features, weights)));

/** Makes the right options as likely as they can be, by Adam on all the contests at once. */
export function fitWeights(contests: Contest[], noise = NOISE): Features {
  const all = contests.flatMap(({ options }) => options.flatMap(({ features }) => Object.keys(features)));
  const names = [...new Set(all)].sort();
  const rows = contests.map(({ options }) =>
    options.map(({ features }) => Float64Array.from(names, (name) => features[name] ?? 0)),
  );
  const [weights, momentum, spread] = [0, 1, 2].map(() => new Float64Array(names.length)) as [
    Float64Array,
    Float64Array,
    Float64Array,
  ];
  for (let round = 1; round <= ROUNDS; round++) {
    const gradient = weights.map((weight) => SHRINKAGE * weight);
    contests.forEach(({ options, weight }, contest) => {
      const own = rows[contest]!;
      const chances = softmax(options.map(({ score }, at) => score + dot(own[at]!, weights)));
      const right = chances.reduce((sum, chance, at) => sum + chance * Number(options[at]!.isRight), 0);
      own.forEach((row, at) => {
        const error = (weight * chances[at]! * (right - Number(options[at]!.isRight))) / (right + noise);
        for (let name = 0; name < row.length; name++) gradient[name]! += error * row[name]!;
      });
    });
    gradient.forEach((slope, name) => {
      momentum[name] = 0.9 * momentum[name]! + 0.1 * slope;
      spread[name] = 0.99 * spread[name]! + 0.01 * slope ** 2;
      const step =
        momentum[name] / (1 - 0.9 ** round) / Math.sqrt(spread[name] / (1 - 0.99 ** round) + 1e-12);
      weights[name]! -= RATE * (1 - round / ROUNDS) * step;
    });
  }
  return Object.fromEntries(names.map((name, at) => [name, Number(weights[at]!.toFixed(3))]));
}

/** Logistic regression: a contest between being right and being wrong. */
export function fitConfidence(
  outcomes: { probability: number; evidence?: Features; isRight: boolean; weight: number }[],
): Confidence {
  const contests = outcomes.map(({ probability, evidence, isRight, weight }): Contest => {
    const score = logOdds(probability);
    const wrong = { score: 0, features: {}, isRight: !isRight };
    return {
      weight,
      options: [{ score, features: { ...evidence, slope: score, intercept: 1 }, isRight }, wrong],
    };
  });
  const { slope = 0, intercept = 0, ...trust } = fitWeights(contests, Number.EPSILON);
  return { slope: Number((1 + slope).toFixed(3)), intercept, trust };
}
