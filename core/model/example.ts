/** A case as the trainer reads it: numbers only, made by the code that also serves. */
import type { Case, NamesOf } from '../dataset/case.ts';
import { deriveTemplate } from '../query/template.ts';
import { entityIdOf } from '../query/tree.ts';
import { mentionOf, spanAt } from '../text/tokens.ts';
import type { Span } from '../text/tokens.ts';
import { fold } from '../text/words.ts';
import { encoderInput, readQuestion } from './input.ts';
import type { EncoderInput, Question, WordPieces } from './input.ts';
import { CONTROL_FRAGMENTS, encodeShape, END, MAX_FRAGMENTS, UNKNOWN } from './shape.ts';
import type { Gap, Shape } from './shape.ts';
import type { Overlap } from './property-overlap.ts';

/** How often an entity must go unmentioned before the decoder learns to write it, as "brother" needs "male". */
const MIN_CONSTANT_USES = 8;
const MIN_FRAGMENT_USES = 3;

export interface Lesson {
  source: string;
  question: Question;
  shape: Shape & { properties: string[] };
  /** Leaves out a slot whose entity has no known name: nothing says whether it is mentioned. */
  slots: (Gap & { span?: Span; entity?: string })[];
}

export interface Example extends EncoderInput {
  /** `cases` with names and the first word capitalised, for sources that are all lower case. */
  properCases: number[];
  source: string;
  fragments: number[];
  holes: [position: number, ordinal: number, property: number][];
  /** `first` and `last` are -1 for a slot that is not mentioned. */
  slots: [position: number, ordinal: number, first: number, last: number][];
  overlaps: [property: number, features: number[], tokens: number[]][];
}

function frequent(items: string[], minimum: number): string[] {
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

export function lessonOf(item: Case, constants: ReadonlySet<string>, namesOf: NamesOf): Lesson {
  const question = readQuestion(item.question);
  const implied = unmentionedEntities(item, namesOf).filter((id) => constants.has(id));
  const { template, values } = deriveTemplate(item.queries[0], new Set(implied));
  const shape = encodeShape(template);
  const slots = shape.slots.flatMap((gap) => {
    const mention = item.mentions.find(({ slot }) => slot === gap.name);
    const span = mention && spanAt(question.tokens, mention.start, mention.end);
    const entity = entityIdOf(values.get(gap.name)!);
    return !span && entity && namesOf(entity).length === 0 ? [] : [{ ...gap, span, entity }];
  });
  return { source: item.source, question, shape, slots };
}

export const fragmentVocabulary = (lessons: Lesson[], minUses = MIN_FRAGMENT_USES): string[] => [
  ...CONTROL_FRAGMENTS,
  ...frequent(
    lessons.flatMap(({ shape }) =>
      shape.fragments.length < MAX_FRAGMENTS ? [...new Set(shape.fragments)] : [],
    ),
    minUses,
  ),
];

function properlyCased({ question, slots }: Lesson, namesOf: NamesOf): Question {
  const tokens = question.tokens.map((token) => ({ ...token }));
  for (const { span, entity } of slots) {
    if (!span || !entity) continue;
    const written = namesOf(entity).flatMap((name) => readQuestion(name).tokens.map((token) => token.text));
    for (const token of tokens.slice(span.first, span.last + 1)) {
      token.text = written.find((word) => fold(word) === fold(token.text)) ?? token.text;
    }
  }
  if (tokens[0]) tokens[0].text = tokens[0].text.replace(/^[a-z]/, (letter) => letter.toUpperCase());
  return { ...question, tokens };
}

export interface Vocabularies {
  pieces: WordPieces;
  fragments: Map<string, number>;
  properties: Map<string, number>;
  overlapsOf(words: string[]): Overlap[];
  namesOf: NamesOf;
}

export function exampleOf(lesson: Lesson, known: Vocabularies): Example {
  const { source, question, shape, slots } = lesson;
  const input = encoderInput(question, known.pieces);
  const proper = encoderInput(properlyCased(lesson, known.namesOf), known.pieces);
  // A shape too long to write is cut, and ends in [unknown]: the decoder learns that it cannot answer this.
  const fits = ({ position }: Gap): boolean => position < MAX_FRAGMENTS - 1;
  const fragments = shape.fragments.map((fragment) => known.fragments.get(fragment) ?? UNKNOWN);
  return {
    ...input,
    properCases: proper.cases.length === input.cases.length ? proper.cases : input.cases,
    source,
    fragments:
      fragments.length < MAX_FRAGMENTS
        ? [...fragments, END]
        : [...fragments.slice(0, MAX_FRAGMENTS - 1), UNKNOWN],
    holes: shape.holes.filter(fits).map(({ name, position, ordinal }) => {
      const property = shape.properties[Number(name.slice('P_'.length)) - 1]!;
      return [position, ordinal, known.properties.get(property)!];
    }),
    slots: slots
      .filter(fits)
      .map(({ position, ordinal, span }) => [position, ordinal, span?.first ?? -1, span?.last ?? -1]),
    overlaps: known
      .overlapsOf(question.words)
      .map(({ property, features, tokens }) => [known.properties.get(property)!, features, tokens]),
  };
}

export const linkedMentions = ({ question, slots }: Lesson): { span: Span; text: string; entity: string }[] =>
  slots.flatMap(({ span, entity }) =>
    span && entity ? [{ span, entity, text: mentionOf(question.text, question.tokens, span).text }] : [],
  );
