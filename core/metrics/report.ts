/** All that is said of one set of questions. `quiddity evaluate --json` prints these. */
import { baseTemplateOf } from './base-templates.ts';
import { differences, estimates, resample, valuesAt } from './bootstrap.ts';
import type { Difference, Estimate, Replicates, Tally } from './bootstrap.ts';
import { coverageCurve } from './coverage.ts';
import type { CoveragePoint } from './coverage.ts';
import type { GoldItem } from './item.ts';
import type { LinkerRow } from './linkers.ts';
import { offers, talliesOf } from './measures.ts';
import { conditionalTally, countOutcomes, outcomeOf } from './stage-errors.ts';
import type { Trial } from './trial.ts';

export interface Group {
  name: string;
  questions: number;
  scores: Record<string, number>;
}

export interface SystemReport {
  name: string;
  attempted: number;
  /** Over all questions, and over those attempted if they are fewer. */
  scores: Record<string, Estimate>;
  attemptedScores?: Record<string, Estimate>;
  /** Against the set's first system: on all questions, and on those that both attempted if they are fewer. */
  comparisons: { against: string; questions: number; differences: Record<string, Difference> }[];
  byBaseTemplate: Group[];
  byNovelty?: Group[];
  byStage?: ReturnType<typeof countOutcomes>;
  curve?: CoveragePoint[];
}

/** A gold query that is `unusable` counts as wrong. One that `failed` or is `empty` is left out of the answers. */
export interface GoldProblem {
  source: string;
  id: string;
  problem: 'unusable' | 'failed' | 'empty';
  detail?: string;
}

export interface SetReport {
  name: string;
  questions: number;
  systems: SystemReport[];
  goldProblems: GoldProblem[];
  stages?: Group[];
  linkers?: LinkerRow[];
}

/** A system's trials, in the order of the set's questions. */
export interface Run {
  name: string;
  trials: Trial[];
}

const attemptsOf = ({ trials }: Run): number[] => [...trials.keys()].filter((at) => trials[at]!.prediction);

const groupsBy = (names: string[], tallies: Tally[]): Group[] =>
  [...Map.groupBy(names.keys(), (at) => names[at]!)]
    .map(([name, picks]) => ({ name, questions: picks.length, scores: valuesAt(tallies, picks) }))
    .sort((a, b) => a.name.localeCompare(b.name));

export const groupOf = ({ name, trials }: Run): Group => ({
  name,
  questions: trials.length,
  scores: valuesAt(talliesOf(trials), [...trials.keys()]),
});

function scored(run: Run) {
  const tallies = talliesOf(run.trials);
  const made = new Map<string, Replicates>();
  const on = (picks: number[]): Replicates =>
    made.get(`${picks}`) ?? made.set(`${picks}`, resample(tallies, picks)).get(`${picks}`)!;
  return { ...run, tallies, attempts: attemptsOf(run), on };
}

export function reportSystems(
  items: GoldItem[],
  runs: Run[],
  noveltyOf?: (item: GoldItem) => string,
): SystemReport[] {
  const all = [...items.keys()];
  const baseTemplates = items.map(({ query }) => baseTemplateOf(query));
  const novelties = noveltyOf && items.map(noveltyOf);
  const systems = runs.map(scored).filter(({ attempts }) => attempts.length > 0);
  return systems.map(({ name, trials, tallies, attempts, on }, at) => {
    const first = systems[0]!;
    const shared = attempts.filter((each) => first.trials[each]!.prediction);
    const compared = shared.length > 0 && shared.length < all.length ? [all, shared] : [all];
    const outcomes = offers(trials, 'sparql') ? trials.map(outcomeOf) : undefined;
    return {
      name,
      attempted: attempts.length,
      scores: estimates(on(all)),
      attemptedScores: attempts.length < all.length ? estimates(on(attempts)) : undefined,
      comparisons: (at > 0 ? compared : []).map((picks) => ({
        against: first.name,
        questions: picks.length,
        differences: differences(first.on(picks), on(picks)),
      })),
      byBaseTemplate: groupsBy(baseTemplates, outcomes ? [...tallies, conditionalTally(outcomes)] : tallies),
      byNovelty: novelties && groupsBy(novelties, tallies),
      byStage: outcomes && countOutcomes(outcomes),
      curve: outcomes && offers(trials, 'confidence') ? coverageCurve(trials) : undefined,
    };
  });
}
