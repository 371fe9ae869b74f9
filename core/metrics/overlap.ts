/** Precision, recall and F1 of sets, as the thesis defines them (2.2.2). */
import type { Measure } from './bootstrap.ts';

const ratio = (part: number, whole: number): number => (whole > 0 ? part / whole : 0);
const harmonicMean = (a: number, b: number): number => ratio(2 * a * b, a + b);

/** One question's counts, to be summed. Two empty sets agree, but a missing set agrees with nothing. */
export function overlapCounts(gold: string[] | undefined, predicted: string[] | undefined): number[] {
  const [wanted, given] = [new Set(gold), new Set(predicted)];
  const shared = wanted.intersection(given).size;
  const [precision, recall] =
    gold?.length === 0 && predicted?.length === 0
      ? [1, 1]
      : [ratio(shared, given.size), ratio(shared, wanted.size)];
  return [shared, given.size, wanted.size, precision, recall, harmonicMean(precision, recall)];
}

/** Macro F1 is the mean of the questions' F1. */
export const overlapMeasures = (stem: string): Record<string, Measure> => ({
  [`${stem}MicroPrecision`]: ([shared, given]) => 100 * ratio(shared!, given!),
  [`${stem}MicroRecall`]: ([shared, , wanted]) => 100 * ratio(shared!, wanted!),
  [`${stem}MicroF1`]: ([shared, given, wanted]) => 100 * ratio(2 * shared!, given! + wanted!),
  [`${stem}MacroPrecision`]: (sums, questions) => (100 * sums[3]!) / questions,
  [`${stem}MacroRecall`]: (sums, questions) => (100 * sums[4]!) / questions,
  [`${stem}MacroF1`]: (sums, questions) => (100 * sums[5]!) / questions,
});

/** Precision and recall for GERBIL's QALD F1, to which giving no answer is perfectly precise. */
export function qaldCounts(gold: string[], predicted: string[]): number[] {
  const [, , , precision, recall] = overlapCounts(gold, predicted);
  return [predicted.length === 0 ? 1 : precision!, recall!];
}

export const qaldF1 = ([precision, recall]: number[], questions: number): number =>
  100 * harmonicMean(precision! / questions, recall! / questions);
