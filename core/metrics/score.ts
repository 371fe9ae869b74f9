/** The measures of docs/evaluation.md. */
import type { SlotMention } from '../dataset/case.ts';
import { looseKey, templateKey } from '../query/key.ts';
import { deriveTemplate, entitiesOf, plainValue } from '../query/template.ts';
import type { Query } from '../query/tree.ts';

/** A gold annotation or a prediction. A prediction may have spans and no query. */
export interface Annotation {
  query?: Query;
  mentions: Omit<SlotMention, 'label'>[];
}

export interface Pair {
  gold: Annotation;
  predicted: Annotation;
}

/** Per cent, or null when no question counts for the measure. */
export interface Scores {
  questions: number;
  exactMatch: number | null;
  templateMatch: number | null;
  entityF1: number | null;
  taggerF1: number | null;
  slotF1: number | null;
}

const percent = (part: number, whole: number): number | null =>
  whole > 0 ? Math.round((1000 * part) / whole) / 10 : null;
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

const matchBy =
  (key: (query: Query) => string) =>
  ({ gold, predicted }: Pair): boolean =>
    gold.query !== undefined && predicted.query !== undefined && key(gold.query) === key(predicted.query);

export const isExactMatch = matchBy(looseKey);
export const isTemplateMatch = matchBy(templateKey);

/** F1 is twice the shared items over all the items. */
function overlap(
  { gold, predicted }: Pair,
  itemsOf: (side: Annotation) => string[],
): { shared: number; all: number } {
  const [wanted, given] = [new Set(itemsOf(gold)), new Set(itemsOf(predicted))];
  return { shared: 2 * wanted.intersection(given).size, all: wanted.size + given.size };
}

function microF1(pairs: Pair[], itemsOf: (side: Annotation) => string[]): number | null {
  const overlaps = pairs.map((pair) => overlap(pair, itemsOf));
  return percent(sum(overlaps.map(({ shared }) => shared)), sum(overlaps.map(({ all }) => all)));
}

function entityF1(pair: Pair): number {
  const { shared, all } = overlap(pair, ({ query }) => (query ? entitiesOf(query) : []));
  return all > 0 ? shared / all : Number(pair.gold.query !== undefined && pair.predicted.query !== undefined);
}

const spansOf = ({ mentions }: Annotation): string[] =>
  mentions.flatMap(({ slot, start, end }) => (start === null ? [] : [`${slot} ${start} ${end}`]));

const slotValuesOf = ({ query }: Annotation): string[] =>
  query
    ? [...deriveTemplate(query).values].map(([slot, value]) => `${slot} ${plainValue(value).toLowerCase()}`)
    : [];

export function scorePairs(pairs: Pair[]): Scores {
  const isAligned = ({ gold }: Pair): boolean =>
    gold.query !== undefined && gold.mentions.every(({ start }) => start !== null);
  return {
    questions: pairs.length,
    exactMatch: percent(pairs.filter(isExactMatch).length, pairs.length),
    templateMatch: percent(pairs.filter(isTemplateMatch).length, pairs.length),
    entityF1: percent(sum(pairs.map(entityF1)), pairs.length),
    taggerF1: microF1(pairs.filter(isAligned), spansOf),
    slotF1: microF1(pairs, slotValuesOf),
  };
}
