/** One system's attempt at one question, parsed and ready to be counted. */
import { termsOf } from '../query/rewrite.ts';
import { deriveTemplate, entitiesOf, plainValue } from '../query/template.ts';
import { propertyOf } from '../query/tree.ts';
import type { Query } from '../query/tree.ts';
import type { GoldItem } from './item.ts';
import type { Prediction } from './prediction.ts';
import { isSame, readQuery, readTemplate, templateOf } from './written.ts';
import type { Written } from './written.ts';

export interface Trial {
  gold: GoldItem;
  /** Missing when the system did not attempt the question. */
  prediction?: Prediction;
  /** Best first, with a gap where the system has none at that rank. */
  queries: (Written | undefined)[];
  templates: (Written | undefined)[];
  /** Set on the questions that count for the measures of answers. `top5` is that of the first query that has any. */
  answers?: { gold: string[]; top1: string[]; top5: string[] };
}

export function trialOf(gold: GoldItem, prediction?: Prediction): Trial {
  const { sparql = [], template, encoding } = prediction ?? {};
  const isEncoded = encoding === 'fairseq';
  const queries = sparql.map((text) =>
    text ? readQuery(text, isEncoded, gold.raw.lcquad !== undefined) : undefined,
  );
  const templates =
    template?.map((text) => (text ? readTemplate(text, isEncoded) : undefined)) ??
    queries.map((whole) => whole && templateOf(whole));
  return { gold, prediction, queries, templates };
}

export const isRight = ({ gold, queries }: Trial): boolean => isSame(gold.whole, queries[0]);

export const isSure = ({ prediction, queries }: Trial): boolean =>
  queries[0] !== undefined && !prediction?.unsure;

export const propertiesOf = (query: Query): string[] =>
  termsOf(query).flatMap(({ term }) => propertyOf(term)?.id ?? []);

const slotValuesOf = (query: Query): string[] =>
  [...deriveTemplate(query).values].map(([slot, value]) => `${slot} ${plainValue(value).toLowerCase()}`);

const spansOf = (slots: NonNullable<Prediction['slots']>): string[] =>
  slots.flatMap(({ slot, start, end }) => (start === null ? [] : `${slot} ${start} ${end}`));

type Sets = [gold: string[] | undefined, predicted: string[] | undefined];

const fromQueries = ({ gold, queries: [first] }: Trial, itemsOf: (query: Query) => string[]): Sets => [
  gold.query && itemsOf(gold.query),
  first?.query && itemsOf(first.query),
];

export function entitySets(trial: Trial): Sets {
  const [gold, written] = fromQueries(trial, entitiesOf);
  return [gold, trial.prediction?.entities ?? written];
}

export function propertySets(trial: Trial): Sets {
  const [gold, written] = fromQueries(trial, propertiesOf);
  return [gold, trial.prediction?.properties ?? written];
}

/** A system that could not fill every slot has no query, and may still give the values that it has. */
export function slotSets(trial: Trial): Sets {
  const [gold, written] = fromQueries(trial, slotValuesOf);
  const given = trial.prediction?.slots?.flatMap(({ slot, value }) =>
    value ? `${slot} ${value.toLowerCase()}` : [],
  );
  return [gold, written ?? (given?.length ? given : undefined)];
}

/** Nothing, unless every gold slot could be aligned. */
export function spanSets({ gold, prediction }: Trial): Sets | undefined {
  if (!gold.query || gold.mentions.some(({ start }) => start === null)) return undefined;
  return [spansOf(gold.mentions), prediction?.slots && spansOf(prediction.slots)];
}
