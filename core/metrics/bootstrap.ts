/** Figures with their uncertainty. Every measure is a function of counts that are summed over questions. */
import { seededRandom } from '../dataset/random.ts';

export const RESAMPLES = 1000;
const SEED = 1;

export type Measure = (sums: number[], questions: number) => number;

/** Each question's counts, or nothing where the question does not count, and the measures that follow from them. */
export interface Tally {
  rows: (number[] | undefined)[];
  measures: Record<string, Measure>;
}

export interface Estimate {
  value: number;
  /** The 95% interval. */
  low: number;
  high: number;
  /** How many questions count for the measure. */
  questions: number;
}

/** The second system less the first. */
export interface Difference extends Estimate {
  /** The chance of a difference as large, in either direction, between systems that are equally good. */
  p: number;
}

/** A measure on the questions as they are, and on each resample. */
export type Replicates = Map<string, { value: number; questions: number; resampled: number[] }>;

export const rounded = (value: number): number => Number(value.toFixed(2));

function evaluate({ rows, measures }: Tally, picks: ArrayLike<number>) {
  const sums = rows.find(Boolean)?.map(() => 0.0) ?? [];
  let questions = 0;
  for (let at = 0; at < picks.length; at++) {
    const row = rows[picks[at]!];
    if (!row) continue;
    questions++;
    for (let column = 0; column < row.length; column++) sums[column]! += row[column]!;
  }
  return Object.entries(measures).map(([name, measure]) => ({
    name,
    questions,
    value: questions > 0 ? measure(sums, questions) : NaN,
  }));
}

/** The measures that have a value on the questions at `picks`. */
const figuresAt = (tallies: Tally[], picks: number[]) =>
  tallies.flatMap((tally) => evaluate(tally, picks)).filter(({ value }) => Number.isFinite(value));

export const valuesAt = (tallies: Tally[], picks: number[]): Record<string, number> =>
  Object.fromEntries(figuresAt(tallies, picks).map(({ name, value }) => [name, rounded(value)]));

/** The same picks give the same resamples, which is what pairs two systems. */
export function resample(tallies: Tally[], picks: number[]): Replicates {
  const replicates: Replicates = new Map(
    figuresAt(tallies, picks).map(({ name, ...figure }) => [name, { ...figure, resampled: [] }]),
  );
  const random = seededRandom(SEED);
  const drawn = new Int32Array(picks.length);
  for (let round = 0; round < RESAMPLES; round++) {
    for (let at = 0; at < drawn.length; at++) drawn[at] = picks[Math.floor(random() * picks.length)]!;
    for (const { name, value } of tallies.flatMap((tally) => evaluate(tally, drawn)))
      replicates.get(name)?.resampled.push(value);
  }
  return replicates;
}

function estimateOf(value: number, questions: number, resampled: number[]): Estimate {
  const sorted = Float64Array.from(resampled.filter(Number.isFinite)).sort();
  const cut = Math.floor(0.025 * sorted.length);
  return {
    value: rounded(value),
    low: rounded(sorted[cut]!),
    high: rounded(sorted.at(-1 - cut)!),
    questions,
  };
}

export const estimates = (replicates: Replicates): Record<string, Estimate> =>
  Object.fromEntries(
    [...replicates].map(([name, { value, questions, resampled }]) => [
      name,
      estimateOf(value, questions, resampled),
    ]),
  );

/** The paired bootstrap test, for each measure that both systems have on the same questions. */
export function differences(first: Replicates, second: Replicates): Record<string, Difference> {
  const entries = [...second].flatMap(([name, { value, questions, resampled }]) => {
    const other = first.get(name);
    if (other?.questions !== questions) return [];
    const gap = value - other.value;
    const gaps = resampled.map((each, round) => each - other.resampled[round]!).filter(Number.isFinite);
    // Moved to centre on zero, the resampled gaps are those that chance alone would give.
    const asLarge = gaps.filter((each) => Math.abs(each - gap) >= Math.abs(gap) - 1e-9).length;
    const p = Number(((asLarge + 1) / (gaps.length + 1)).toFixed(3));
    return [[name, { ...estimateOf(gap, questions, gaps), p }] as const];
  });
  return Object.fromEntries(entries);
}
