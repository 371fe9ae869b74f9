/** The measures of docs/evaluation.md, as counts for each question. */
import { bleu, bleuCounts } from './bleu.ts';
import type { Measure, Tally } from './bootstrap.ts';
import { overlapCounts, overlapMeasures, qaldCounts, qaldF1 } from './overlap.ts';
import type { Prediction } from './prediction.ts';
import { entitySets, isRight, isSure, propertySets, slotSets, spanSets } from './trial.ts';
import type { Trial } from './trial.ts';
import { isSame } from './written.ts';
import type { Written } from './written.ts';

interface Family {
  /** A system gets these measures only if some prediction of its has one of the fields. */
  needs: (keyof Prediction)[];
  count(trial: Trial): number[] | undefined;
  measures: Record<string, Measure>;
}

type Ranked = (Written | undefined)[];

const share =
  (column: number): Measure =>
  (sums, questions) =>
    (100 * sums[column]!) / questions;

const perplexity: Measure = ([logProbability, tokens]) => Math.exp(-logProbability! / tokens!);

/** The thesis's best of five: the one with the highest BLEU. */
function bestByBleu(gold: Written | undefined, ranked: Ranked): { rank: number; counts: number[] } {
  const all = (ranked.length > 0 ? ranked : [undefined]).map((each, rank) => ({
    rank,
    counts: bleuCounts(each?.words ?? [], gold?.words ?? []),
  }));
  return all.reduce((best, each) => (bleu(each.counts) > bleu(best.counts) ? each : best));
}

/** The measures of queries, or of templates, among the first `depth`. */
function textFamily(kind: 'query' | 'template', depth: 1 | 5): Family {
  const suffix = depth === 1 ? '' : 'Top5';
  const [match, string, overlap] =
    kind === 'query'
      ? ['exactMatch', 'stringAccuracy', 'bleu']
      : ['templateMatch', 'templateStringAccuracy', 'templateBleu'];
  return {
    needs: kind === 'query' ? ['sparql'] : ['sparql', 'template'],
    count(trial) {
      const gold = kind === 'query' ? trial.gold.whole : trial.gold.template;
      const ranked = (kind === 'query' ? trial.queries : trial.templates).slice(0, depth);
      return [
        Number(ranked.some((each) => isSame(gold, each))),
        Number(ranked.some((each) => each?.query && each.text === gold?.text)),
        ...bestByBleu(gold, ranked).counts,
      ];
    },
    measures: {
      [match + suffix]: share(0),
      [string + suffix]: share(1),
      [overlap + suffix]: (sums) => bleu(sums.slice(2)),
    },
  };
}

const perplexityFamily = (name: string, depth: 1 | 5): Family => ({
  needs: ['logProbabilities'],
  count({ gold, prediction, queries, templates }) {
    const [reference, ranked] = prediction?.template ? [gold.template, templates] : [gold.whole, queries];
    const { rank } = bestByBleu(reference, ranked.slice(0, depth));
    const [written, logProbability] = [ranked[rank], prediction?.logProbabilities?.[rank]];
    return written && typeof logProbability === 'number'
      ? [logProbability, written.words.length + 1]
      : undefined;
  },
  measures: { [name]: perplexity },
});

const setFamily = (
  name: string,
  needs: Family['needs'],
  setsOf: (trial: Trial) => Parameters<typeof overlapCounts> | undefined,
): Family => ({
  needs,
  count(trial) {
    const sets = setsOf(trial);
    return sets && overlapCounts(...sets);
  },
  measures: overlapMeasures(name),
});

const FAMILIES: Family[] = [
  ...([1, 5] as const).flatMap((depth) => [textFamily('query', depth), textFamily('template', depth)]),
  perplexityFamily('perplexity', 1),
  perplexityFamily('perplexityTop5', 5),
  {
    needs: ['gold'],
    count: ({ prediction }) => prediction?.gold && [prediction.gold.logProbability, prediction.gold.tokens],
    measures: { goldPerplexity: perplexity },
  },
  setFamily('entity', ['sparql', 'entities'], entitySets),
  setFamily('property', ['sparql', 'properties'], propertySets),
  setFamily('tagger', ['slots'], spanSets),
  setFamily('slot', ['sparql'], slotSets),
  setFamily('answer', ['sparql', 'answers'], ({ answers }) => answers && [answers.gold, answers.top1]),
  setFamily('answerTop5', ['sparql'], ({ answers }) => answers && [answers.gold, answers.top5]),
  {
    needs: ['sparql', 'answers'],
    // To GERBIL, a reply that is unsure has no answer.
    count: ({ answers, prediction }) =>
      answers && qaldCounts(answers.gold, prediction?.unsure ? [] : answers.top1),
    measures: { qaldF1 },
  },
  {
    needs: ['unsure'],
    count: (trial) => [Number(isSure(trial)), Number(isSure(trial) && !isRight(trial))],
    measures: {
      coverage: share(0),
      sureExactMatch: ([sure, wrong]) => 100 * (1 - wrong! / sure!),
      sureAndWrong: share(1),
    },
  },
];

export const offers = (trials: Trial[], ...fields: (keyof Prediction)[]): boolean =>
  trials.some(({ prediction }) => fields.some((field) => prediction?.[field] !== undefined));

export const talliesOf = (trials: Trial[]): Tally[] =>
  FAMILIES.filter(({ needs }) => offers(trials, ...needs)).map(({ count, measures }) => ({
    rows: trials.map(count),
    measures,
  }));
