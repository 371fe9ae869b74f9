/** Whether a candidate may replace the installed model, from their answers to the same questions. */

export const MIN_VALIDATION_CASES = 200;

/** A loss on any one set is a regression when chance would give one as large less often than this. */
const SIGNIFICANCE = 0.05;
/** Two very different models can be far apart by chance, so a whole set also has a plain limit. */
const MAX_POINTS_LOST = 1;
/** In a small set one question is worth more than a point. */
const MAX_QUESTIONS_LOST = 2;

/** Which of the two models got a question right. */
export interface Outcome {
  source: string;
  installed: boolean;
  candidate: boolean;
}

export interface Comparison {
  set: string;
  questions: number;
  /** How many each model got right. */
  installed: number;
  candidate: number;
  /** How many only the candidate got right, and only the installed model. */
  gained: number;
  lost: number;
}

export interface Verdict {
  comparisons: Comparison[];
  /** Empty for a candidate that passed. */
  refusals: string[];
}

function compare(set: string, outcomes: Outcome[]): Comparison {
  const count = (holds: (outcome: Outcome) => boolean): number => outcomes.filter(holds).length;
  return {
    set,
    questions: outcomes.length,
    installed: count(({ installed }) => installed),
    candidate: count(({ candidate }) => candidate),
    gained: count(({ installed, candidate }) => candidate && !installed),
    lost: count(({ installed, candidate }) => installed && !candidate),
  };
}

/** The one-sided sign test: the chance of so few gains if each change were the toss of a coin. */
export function chanceOfLoss(gained: number, lost: number): number {
  const changed = gained + lost;
  let [chance, logTerm] = [0, -changed * Math.LN2];
  for (let gains = 0; gains <= gained; gains++) {
    chance += Math.exp(logTerm);
    logTerm += Math.log((changed - gains) / (gains + 1));
  }
  return chance;
}

export const isOverLimit = (questionsLost: number, questions: number): boolean =>
  questionsLost > Math.max(MAX_QUESTIONS_LOST, (MAX_POINTS_LOST * questions) / 100);

export function judge(validation: Outcome[], regression: Outcome[]): Verdict {
  const sources = [...Map.groupBy(validation, ({ source }) => source)]
    .map(([source, outcomes]) => compare(source, outcomes))
    .sort((a, b) => a.set.localeCompare(b.set));
  const wholes = [compare('all validation', validation), compare('regression questions', regression)];
  const comparisons = [...sources, ...wholes];
  const isRegression = (each: Comparison): boolean =>
    chanceOfLoss(each.gained, each.lost) < SIGNIFICANCE ||
    (wholes.includes(each) && isOverLimit(each.lost - each.gained, each.questions));
  const refusals = comparisons
    .filter(isRegression)
    .map(
      ({ set, lost, gained, questions }) =>
        `It is worse on ${set}: ${lost} lost and ${gained} gained, of ${questions}.`,
    );
  return { comparisons, refusals };
}
