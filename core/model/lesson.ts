/** What a case teaches: its shape, its properties and the words of each slot. */
import type { Case, NamesOf } from '../dataset/case.ts';
import { printPath, printTerm } from '../query/print.ts';
import { deriveTemplate } from '../query/template.ts';
import { entityIdOf } from '../query/tree.ts';
import type { Triple } from '../query/tree.ts';
import { mentionOf, spanAt } from '../text/tokens.ts';
import type { Span } from '../text/tokens.ts';
import { byConvention } from './conventions.ts';
import { readQuestion } from './input.ts';
import type { Question } from './input.ts';
import type { Overlap } from './property-overlap.ts';
import { CONTROL_FRAGMENTS, encodeShape, UNKNOWN } from './shape.ts';
import { respelled } from './spelling.ts';

/** How often an entity must go unmentioned before the decoder learns to write it, as "brother" needs "male". */
const MIN_CONSTANT_USES = 8;

export interface Lesson {
  source: string;
  question: Question;
  fragments: string[];
  /** Of the holes `P_1`, `P_2`… */
  properties: string[];
  /** Leaves out a slot whose entity has no known name: nothing says whether it is mentioned. */
  slots: { name: string; span?: Span; entity?: string }[];
}

export interface Names {
  namesOf: NamesOf;
  overlapsOf(words: string[]): Overlap[];
}

export function frequent(items: string[], minimum: number): string[] {
  const groups = [...Map.groupBy(items, (item) => item)];
  return groups.flatMap(([item, uses]) => (uses.length >= minimum ? [item] : [])).sort();
}

function unmentionedEntities({ queries, mentions }: Case, namesOf: NamesOf): string[] {
  const { values } = deriveTemplate(queries[0]);
  return mentions.flatMap(({ slot, start }) => {
    const id = entityIdOf(values.get(slot)!);
    return id && start === null && namesOf(id).length > 0 ? [id] : [];
  });
}

export const findConstants = (cases: Case[], namesOf: NamesOf): Set<string> =>
  new Set(
    frequent(
      cases.flatMap((item) => unmentionedEntities(item, namesOf)),
      MIN_CONSTANT_USES,
    ),
  );

export function lessonOf(item: Case, constants: ReadonlySet<string>, { namesOf, overlapsOf }: Names): Lesson {
  const question = readQuestion(item.question);
  const given = deriveTemplate(item.queries[0]).values;
  const spans = new Map(
    item.mentions.map(({ slot, start, end }) => [
      printTerm(given.get(slot)!),
      // The last dot of "Apple Inc." goes with the question's closing mark.
      spanAt(question.tokens, start, end && Math.min(end, question.tokens.at(-1)?.end ?? end)),
    ]),
  );
  let overlaps: Overlap[] | undefined;
  const placeOf = ({ subject, predicate, object }: Triple): number | undefined => {
    const [value, owner] = [object, subject].map((term) => spans.get(printTerm(term))?.first);
    if (value !== undefined) return value;
    overlaps ??= overlapsOf(question.words);
    const named = overlaps.find(({ property }) => printPath(predicate).endsWith(`:${property}`))?.tokens[0];
    // Two things with one property follow their names, and two properties of one thing follow theirs.
    return named === undefined ? owner : named + (owner ?? 0) / question.tokens.length;
  };

  const implied = unmentionedEntities(item, namesOf).filter((id) => constants.has(id));
  const { template, values } = deriveTemplate(
    respelled(byConvention(item.queries[0], question, spans), placeOf),
    new Set(implied),
  );
  const { fragments, properties } = encodeShape(template);
  const slots = [...values].flatMap(([name, value]) => {
    const [span, entity] = [spans.get(printTerm(value)), entityIdOf(value)];
    return !span && entity && namesOf(entity).length === 0 ? [] : [{ name, span, entity }];
  });
  return { source: item.source, question, fragments, properties, slots };
}

/** Teaches the decoder to write [unknown] at once. */
export const refusalOf = (text: string, source: string): Lesson => ({
  source,
  question: readQuestion(text),
  fragments: [CONTROL_FRAGMENTS[UNKNOWN]!],
  properties: [],
  slots: [],
});

export const linkedMentions = ({ question, slots }: Lesson): { span: Span; text: string; entity: string }[] =>
  slots.flatMap(({ span, entity }) =>
    span && entity ? [{ span, entity, text: mentionOf(question.text, question.tokens, span).text }] : [],
  );
