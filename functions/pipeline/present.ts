/** A reading as the reply shows it. */
import { describeQuery } from '../../core/answer/describe.ts';
import { diagramOf } from '../../core/answer/diagram.ts';
import { idsIn, termLabel } from '../../core/answer/labels.ts';
import type { Entries } from '../../core/answer/labels.ts';
import { currentTerm, followRedirects } from '../../core/answer/redirects.ts';
import { hash } from '../../core/lexicon/terms.ts';
import type { Question } from '../../core/model/input.ts';
import { printQuery, printSparql, printTerm } from '../../core/query/print.ts';
import { fillTemplate, plainValue } from '../../core/query/template.ts';
import { text } from '../../core/query/tree.ts';
import type { Query } from '../../core/query/tree.ts';
import type { Alternative, Diagram, FilledSlot } from '../../core/reply.ts';
import { mentionOf } from '../../core/text/tokens.ts';
import type { Lexicon } from '../lexicon/lexicon.ts';
import { labelsAtHand } from './labels-at-hand.ts';
import type { Models } from './models.ts';
import type { Reading } from './readings.ts';

export const readingId = ({ query }: Reading): string => hash(printQuery(query));

/**
 * Most labels are at hand already, which spares the usual question a second trip to the lexicon.
 * When live, Wikidata is asked about what `best` has only from the lexicon, whose ids may be out of date.
 */
export async function labelsFor(
  readings: Reading[],
  best: Reading,
  models: Models,
  lexicon: Lexicon,
): Promise<Entries> {
  const entries = labelsAtHand(readings, lexicon.live ? undefined : models.propertyNames);
  const ids = readings.flatMap(({ query }) => idsIn(query));
  const missing = [...ids.filter((id) => !entries.has(id)), ...(lexicon.live ? idsIn(best.query) : [])];
  return missing.length > 0 ? new Map([...entries, ...(await lexicon.entries(missing))]) : entries;
}

export const withRedirects = (reading: Reading, entries: Entries): Reading => ({
  ...reading,
  query: followRedirects(reading.query, entries),
  choices: new Map(
    [...reading.choices].map(([slot, choice]) => [
      slot,
      choice.value ? { ...choice, value: currentTerm(choice.value, entries) } : choice,
    ]),
  ),
});

export function slotsOf({ choices }: Reading, question: Question, entries: Entries): FilledSlot[] {
  return [...choices].map(([slot, { span, value, candidate }]) => ({
    slot,
    ...(span ? mentionOf(question.text, question.tokens, span) : { text: null, start: null, end: null }),
    value: value ? plainValue(value) : null,
    label: value
      ? value.kind === 'literal' && !value.datatype
        ? value.value
        : termLabel(value, entries)
      : null,
    ...(candidate?.description && { description: candidate.description }),
  }));
}

/** An unknown name is shown as it was written. */
function readable(reading: Reading, question: Question, entries: Entries): Query {
  const unknown = slotsOf(reading, question, entries).filter(({ value }) => value === null);
  return fillTemplate(reading.query, new Map(unknown.map((slot) => [slot.slot, text(slot.text!)])));
}

export function present(
  reading: Reading,
  question: Question,
  entries: Entries,
  confidence: number,
): Alternative {
  return {
    id: readingId(reading),
    reading: describeQuery(readable(reading, question, entries), entries),
    sparql: printSparql(reading.query),
    template: printQuery(reading.template),
    slots: slotsOf(reading, question, entries),
    confidence: Number(confidence.toFixed(4)),
  };
}

export function drawing(reading: Reading, question: Question, entries: Entries): Diagram {
  const slots = [...reading.choices].flatMap(([slot, { value }]): [string, string][] =>
    value ? [[printTerm(value), slot]] : [],
  );
  return diagramOf(readable(reading, question, entries), new Map(slots), entries);
}
