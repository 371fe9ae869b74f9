/** The cases to train on and to validate with. */
import { join } from 'node:path';
import type { Case, NamesOf, RawCase, Split } from '../../core/dataset/case.ts';
import { findMentions } from '../../core/dataset/mentions.ts';
import { seededRandom, shuffled } from '../../core/dataset/random.ts';
import { readQuestionSet } from '../../core/dataset/read.ts';
import { repairQuery } from '../../core/dataset/repair.ts';
import { InputError } from '../../core/errors.ts';
import { entitiesOf } from '../../core/query/template.ts';
import type { Lexicon } from '../../functions/lexicon/lexicon.ts';
import { namesForCases, readText } from '../dataset/files.ts';
import { ROOT } from '../paths.ts';
import { withProgress } from '../progress.ts';

/** The share of the questions' entities that the lexicon must know. Below it, the tagger and ranker learn too little. */
const MIN_COVERAGE = 0.5;
export const UNANSWERABLE = 'unanswerable';
const UNANSWERABLE_FILE = join(ROOT, 'data/questions/unanswerable.txt');
const UNANSWERABLE_VALID_ONE_IN = 7;
const CASES_PER_UNANSWERABLE = 20;

export type TrainingCase = Case & { isReviewed: boolean };

export interface TrainingData {
  train: TrainingCase[];
  valid: Case[];
  namesOf: NamesOf;
  /** Texts that must get `unsure`. */
  unanswerable: Record<'train' | 'valid', string[]>;
}

const isReviewed = ({ reviewers = 0 }: RawCase): boolean => reviewers > 0;

/** Training takes a file whole or not at all. */
export function rowsOf(text: string, source: string): RawCase[] {
  try {
    const { cases, findings } = readQuestionSet(text, source);
    if (findings[0]) throw new InputError(`${findings[0].position}: ${findings[0].detail}`);
    return cases;
  } catch (error) {
    throw error instanceof InputError
      ? new InputError(`Cannot read ${source}.json: ${error.message}.`)
      : error;
  }
}

export function caseOf(raw: RawCase, namesOf: NamesOf): TrainingCase {
  const { source, id, question, sparql, split = 'train' } = raw;
  if (!question || !sparql) throw new InputError(`Case ${id} of ${source} lacks its question or its query.`);
  const { query } = repairQuery(sparql);
  const mentions = findMentions(question, query, namesOf, raw);
  return { source, id, question, split, queries: [query], mentions, isReviewed: isReviewed(raw) };
}

/** Every reviewed row, and `count` others. A source's share follows the square root of its size, so small ones stay. */
export function withRehearsal(rows: RawCase[], count: number, seed: number): RawCase[] {
  const sources = Map.groupBy(
    shuffled(
      rows.filter((row) => !isReviewed(row)),
      seededRandom(seed),
    ),
    ({ source }) => source,
  );
  const others = [...sources.values()]
    .flatMap((own) => own.map((row, at) => ({ row, turn: at / Math.sqrt(own.length) })))
    .sort((a, b) => a.turn - b.turn);
  return [...rows.filter(isReviewed), ...others.slice(0, count).map(({ row }) => row)];
}

/** Beside a small set of cases, all of the project's list would teach a model to refuse everything. */
async function unanswerableFor(train: Case[], valid: Case[]): Promise<TrainingData['unanswerable']> {
  const texts = shuffled((await readText(UNANSWERABLE_FILE)).trim().split('\n'), seededRandom(1));
  const held = texts.splice(0, texts.length / UNANSWERABLE_VALID_ONE_IN);
  return {
    train: texts.slice(0, train.length / CASES_PER_UNANSWERABLE),
    valid: held.slice(0, valid.length / CASES_PER_UNANSWERABLE),
  };
}

export async function trainingData(rows: RawCase[], lexicon: Lexicon): Promise<TrainingData> {
  const namesOf = await namesForCases(rows, lexicon);
  const cases = Array.from(withProgress('Reading', rows), (raw) => caseOf(raw, namesOf));
  const { train = [], valid = [] } = Object.groupBy(cases, ({ split }): Split => split);
  if (train.length === 0 || valid.length === 0) {
    throw new InputError(
      `Training needs both training and validation cases. The data has ${train.length} and ${valid.length}.`,
    );
  }
  const entities = train.flatMap(({ queries }) => entitiesOf(queries[0]));
  const coverage = entities.filter((id) => namesOf(id).length > 0).length / entities.length;
  if (coverage < MIN_COVERAGE) {
    throw new InputError(
      `The lexicon knows only ${Math.floor(100 * coverage)}% of the entities in the training data, and ` +
        `${100 * MIN_COVERAGE}% are needed. Import a larger graph with \`quiddity graph import\`.`,
    );
  }
  return { train, valid, namesOf, unanswerable: await unanswerableFor(train, valid) };
}
