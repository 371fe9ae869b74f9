/** What a reviewer edits: a question, a template, and each placeholder's words and value. */
import type { SlotMention } from '../dataset/case.ts';
import { InputError } from '../errors.ts';
import { bioTags } from '../model/spans.ts';
import { parseQuery } from '../query/parse.ts';
import { printQuery, printTerm } from '../query/print.ts';
import { patternsOf } from '../query/rewrite.ts';
import { deriveTemplate, fillTemplate, slotKind, slotsOf } from '../query/template.ts';
import type { SlotKind } from '../query/template.ts';
import { bareNumberType, entityIdOf, isDate, isNumber } from '../query/tree.ts';
import type { Iri, Literal, Query } from '../query/tree.ts';
import { MAX_QUESTION_LENGTH } from '../reply.ts';
import { codePointLength, mentionOf, overlaps, spanAt, tokenize } from '../text/tokens.ts';
import type { Span } from '../text/tokens.ts';

/** A term of the query tree, as `entity`, `number` and `text` make it. Datatype and language are kept. */
export type SlotValue = Iri | Literal;

export interface AnnotatedSlot {
  /** With its brackets: `<sbj_1>`. */
  slot: string;
  /** Code points of the question, on token edges. Both are null when no words stand for the slot. */
  start: number | null;
  end: number | null;
  /** Null until one is chosen. */
  value: SlotValue | null;
}

export interface Annotation {
  question: string;
  /** SPARQL with placeholders. Empty when the model found no reading. */
  template: string;
  slots: AnnotatedSlot[];
}

export interface Fault {
  layer: 'question' | 'template' | 'entities' | 'slots';
  slot?: string;
  message: string;
}

export function annotationOf(
  question: string,
  query: Query,
  mentions: Pick<SlotMention, 'slot' | 'start' | 'end'>[] = [],
): Annotation {
  const { template, values } = deriveTemplate(query);
  const slots = [...values].map(([slot, value]) => {
    const { start = null, end = null } = mentions.find((each) => each.slot === slot) ?? {};
    return { slot, start, end, value: value as SlotValue };
  });
  return { question, template: printQuery(template), slots };
}

/** A placeholder with no value stays. Throws an InputError if the template does not parse. */
export const queryOf = ({ template, slots }: Annotation, parse = parseQuery): Query =>
  fillTemplate(parse(template), new Map(slots.flatMap(({ slot, value }) => (value ? [[slot, value]] : []))));

/** The same reading with the placeholders that `query` derives. Each value keeps its words. */
export function withQuery(annotation: Annotation, query: Query): Annotation {
  const derived = annotationOf(annotation.question, query);
  const slots = derived.slots.map((each) => {
    const before = annotation.slots.find(
      ({ value, start }) => value && start !== null && printTerm(value) === printTerm(each.value!),
    );
    return before ? { ...each, start: before.start, end: before.end } : each;
  });
  return { ...derived, slots };
}

/** The tokens of each slot whose offsets fit the question. */
export function spansOf({ question, slots }: Annotation): Map<string, Span> {
  const tokens = tokenize(question);
  return new Map(
    slots.flatMap(({ slot, start, end }) => {
      const span = spanAt(tokens, start, end);
      return span ? [[slot, span]] : [];
    }),
  );
}

export function mentionsOf(annotation: Annotation): SlotMention[] {
  const [tokens, spans] = [tokenize(annotation.question), spansOf(annotation)];
  return annotation.slots.map(({ slot }) => {
    const span = spans.get(slot);
    const {
      text = null,
      start = null,
      end = null,
    } = span ? mentionOf(annotation.question, tokens, span) : {};
    return { slot, label: text, start, end };
  });
}

/** One tag for each token of `tokenize(question)`. */
export const bioRow = (annotation: Annotation): string[] =>
  bioTags(tokenize(annotation.question).length, spansOf(annotation));

const MAX_TEMPLATE_LENGTH = 4000;

const KIND_NAMES = { entity: 'a Wikidata id', number: 'a number', date: 'a date', string: 'a text' };

function kindOf(value: SlotValue): SlotKind | undefined {
  if (value.kind === 'iri') return entityIdOf(value) ? 'entity' : undefined;
  if (value.language !== undefined)
    return !value.datatype && /^[a-z]+(-[a-z\d]+)*$/i.test(value.language) ? 'string' : undefined;
  if (isNumber(value)) return bareNumberType(value.value) ? 'number' : undefined;
  if (isDate(value)) return /^[-+]?\d{4,}-\d\d-\d\d/.test(value.value) ? 'date' : undefined;
  return value.datatype === undefined ? 'string' : undefined;
}

function placeholdersOf(template: string): string[] {
  if (template.trim() === '') throw new InputError('the template is empty');
  if (template.length > MAX_TEMPLATE_LENGTH)
    throw new InputError(`the template is over ${MAX_TEMPLATE_LENGTH} characters`);
  const query = parseQuery(template);
  if (patternsOf(query).some(({ kind }) => kind === 'service'))
    throw new InputError('SERVICE is not supported: labels are fetched apart');
  return slotsOf(query);
}

function* queryFaults({ template, slots }: Annotation): Generator<Fault> {
  let placeholders: string[];
  try {
    placeholders = placeholdersOf(template);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return yield { layer: 'template', message: error.message.replace(/^./, (first) => first.toUpperCase()) };
  }
  for (const slot of new Set([...placeholders, ...slots.map((each) => each.slot)])) {
    const fault = (message: string): Fault => ({ layer: 'entities', slot, message: `${slot} ${message}.` });
    const [first, second] = slots.filter((each) => each.slot === slot);
    if (!placeholders.includes(slot)) yield fault('is not in the template');
    else if (second) yield fault('has more than one value');
    else if (!first?.value) yield fault('has no value');
    else if (kindOf(first.value) !== slotKind(slot)) yield fault(`needs ${KIND_NAMES[slotKind(slot)]}`);
  }
}

function* wordFaults(annotation: Annotation): Generator<Fault> {
  const { question, slots } = annotation;
  if (question.trim() === '') yield { layer: 'question', message: 'The question is empty.' };
  if (codePointLength(question) > MAX_QUESTION_LENGTH)
    yield { layer: 'question', message: `The question is over ${MAX_QUESTION_LENGTH} characters.` };
  const spans = spansOf(annotation);
  for (const { slot, start, end } of slots.filter(({ start, end }) => start !== null || end !== null)) {
    const span = spans.get(slot);
    const other = span && [...spans].find(([name, each]) => name < slot && overlaps(each, span));
    if (!span)
      yield { layer: 'slots', slot, message: `${slot} (${start} to ${end}) does not fit whole words.` };
    else if (other) yield { layer: 'slots', slot, message: `${slot} shares words with ${other[0]}.` };
  }
}

/** Why an annotation cannot be saved. Only `template` and `entities` faults keep it from being previewed. */
export const faultsOf = (annotation: Annotation): Fault[] => [
  ...queryFaults(annotation),
  ...wordFaults(annotation),
];

export function refuseFaults(faults: Fault[]): void {
  if (faults.length > 0) throw new InputError(faults.map(({ message }) => message).join(' '));
}
