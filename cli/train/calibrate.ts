/** Fits the reranker and the confidence on the validation split, where the models make the mistakes that they will in use. */

import type { Calibration } from '../../core/model/bundle.ts';
import type { Confidence } from '../../core/model/confidence.ts';
import { readQuestion } from '../../core/model/input.ts';
import type { Question } from '../../core/model/input.ts';
import { fitConfidence, fitWeights } from '../../core/model/reranker.ts';
import type { Contest, Option } from '../../core/model/reranker.ts';
import { looseKey } from '../../core/query/key.ts';

import type { Graph } from '../../functions/graph/endpoints.ts';
import type { Lexicon } from '../../functions/lexicon/lexicon.ts';
import { probe } from '../../functions/pipeline/choose.ts';
import type { Models } from '../../functions/pipeline/models.ts';
import { optionsAmong, reranked } from '../../functions/pipeline/rank.ts';
import { findReadings } from '../../functions/pipeline/readings.ts';
import type { Reading } from '../../functions/pipeline/readings.ts';
import { withProgress } from '../progress.ts';
import { UNANSWERABLE } from './data.ts';
import type { TrainingData } from './data.ts';

/** Their wording is a generator's, so they say little about how far to trust the models on people's. */
const GENERATED = new Set(['synthetic', 'lcquad2']);
const MIN_NATURAL_CASES = 200;
/** Beyond this, a source counts by the square root of its size. */
const LARGE_SOURCE = 300;
const SYNTHETIC_WEIGHT = 0.3;

/** A question with the stages' own readings of it. */
export interface Trial {
  source: string;
  question: Question;
  readings: Reading[];
  /** The loose key of the right query. An unanswerable question has none. */
  key?: string;
  weight: number;
}

/** `models` are uncalibrated. */
export async function trialsOf(models: Models, lexicon: Lexicon, data: TrainingData): Promise<Trial[]> {
  const cases = data.valid.map(({ source, question, queries }) => ({
    source,
    question,
    key: looseKey(queries[0]),
  }));
  const wordings = Map.groupBy(cases, ({ key }) => key);
  const refusals = data.unanswerable.valid.map((question) => ({
    source: UNANSWERABLE,
    question,
    key: undefined,
  }));
  const trials: Trial[] = [];
  for (const { source, question: text, key } of withProgress('Validating in PyTorch', [
    ...cases,
    ...refusals,
  ])) {
    const question = readQuestion(text);
    // One query of SimpleQuestions can have hundreds of wordings.
    const weight =
      (source === 'synthetic' ? SYNTHETIC_WEIGHT : 1) / Math.sqrt(key ? wordings.get(key)!.length : 1);
    const readings = await findReadings(models, lexicon, question);
    trials.push({
      source,
      question,
      key,
      weight,
      readings: readings.sort((a, b) => b.probability - a.probability),
    });
  }
  return trials;
}

export const isRight = ({ key }: Trial, reading?: Reading): boolean =>
  reading !== undefined && reading.isComplete && looseKey(reading.query) === key;

export const ranked = ({ readings, question }: Trial, words: Calibration['words']): Reading[] =>
  reranked(readings, question, words);

const complete = (readings: Reading[]): Reading[] => readings.filter(({ isComplete }) => isComplete);

/** Nothing is learned where no option is right. */
function contestsOf(trial: Trial, among: Map<Reading, Option>): Contest[] {
  const options = [...among].map(([reading, option]) => ({ ...option, isRight: isRight(trial, reading) }));
  return options.some((option) => option.isRight) ? [{ options, weight: trial.weight }] : [];
}

export const fitWords = (trials: Trial[]): Calibration['words'] =>
  fitWeights(trials.flatMap((trial) => contestsOf(trial, optionsAmong(complete(trial.readings)))));

async function fitGraph(
  trials: Trial[],
  words: Calibration['words'],
  graph: Graph,
): Promise<Calibration['graph']> {
  const solvable = trials.filter((trial) => trial.readings.some((reading) => isRight(trial, reading)));
  const contests: Contest[] = [];
  for (const trial of withProgress('Probing the graph', solvable))
    contests.push(...contestsOf(trial, await probe(graph, complete(ranked(trial, words)))));
  return fitWeights(contests);
}

export function fitNatural(trials: Trial[], words: Calibration['words']): Confidence {
  const outcomes = trials.flatMap((trial) => {
    const [best] = ranked(trial, words);
    return best?.isComplete && !best.unknown ? { ...trial, ...best, isRight: isRight(trial, best) } : [];
  });
  const natural = outcomes.filter(({ source }) => !GENERATED.has(source));
  const sources = Map.groupBy(
    natural.length < MIN_NATURAL_CASES ? outcomes : natural,
    ({ source }) => source,
  );
  return fitConfidence(
    [...sources.values()].flatMap((own) =>
      own.map((each) => ({
        ...each,
        weight: each.weight * Math.min(1, Math.sqrt(LARGE_SOURCE / own.length)),
      })),
    ),
  );
}

/** Without a graph, the probe changes nothing. */
export async function calibrate(trials: Trial[], graph?: Graph): Promise<Calibration> {
  const words = fitWords(trials);
  return { ...fitNatural(trials, words), words, graph: graph ? await fitGraph(trials, words, graph) : {} };
}
