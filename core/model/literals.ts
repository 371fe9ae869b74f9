/** The values that a question offers for a number, date or string slot. */
import { printPath, printTerm } from '../query/print.ts';
import { expressionsOf, triplesOf } from '../query/rewrite.ts';
import { slotKind } from '../query/template.ts';
import { isCall, number, text } from '../query/tree.ts';
import type { Literal, Query } from '../query/tree.ts';
import { readDate, readNumber } from '../text/numbers.ts';
import { readOrdinal } from '../text/ordinals.ts';
import { readPeriod } from '../text/periods.ts';
import type { Period } from '../text/periods.ts';
import { quotationsIn } from '../text/quotations.ts';
import { mentionOf, overlaps } from '../text/tokens.ts';
import type { Span } from '../text/tokens.ts';
import { bestOf } from './confidence.ts';
import type { Question } from './input.ts';
import type { ScoredSpan } from './spans.ts';

export interface LiteralChoice extends ScoredSpan {
  value: Literal;
}

const MAX_VALUE_TOKENS = 6;

export const date = (value: string): Literal => ({ ...text(value), datatype: 'xsd:dateTime' });

/** The longest stretches that `read` accepts, so that "2 million" is never taken as 2. */
export function readableSpans<Value>(
  question: Question,
  read: (written: string) => Value | undefined,
): (Span & { value: Value })[] {
  const found: (Span & { value: Value })[] = [];
  for (let first = 0; first < question.tokens.length; first++) {
    for (let last = Math.min(question.tokens.length, first + MAX_VALUE_TOKENS) - 1; last >= first; last--) {
      const value =
        question.words[first] && read(mentionOf(question.text, question.tokens, { first, last }).text);
      if (!value) continue;
      found.push({ first, last, value });
      first = last;
      break;
    }
  }
  return found;
}

/** A tagged span that reaches into a quotation stands for all that is inside the quotes. */
function wholeQuotation({ text: written, tokens }: Question, span: Span): Span {
  for (const { start, end } of quotationsIn(written)) {
    const first = tokens.findIndex((token) => token.end > start);
    const last = tokens.findLastIndex((token) => token.start < end);
    if (first >= 0 && first <= last && overlaps({ first, last }, span)) return { first, last };
  }
  return span;
}

export const isLowerCased = (template: Query, slot: string): boolean =>
  expressionsOf(template).some(
    (node) =>
      node.kind === 'call' &&
      isCall(node.args[0], 'LCASE') &&
      node.args.some((arg) => arg.kind === 'slot' && arg.name === slot),
  );

/** Wikidata keeps a place in a series as a qualifier in digits: "the sixteenth" is "16". */
const isQualifier = (template: Query, slot: string): boolean =>
  triplesOf(template).some(
    ({ predicate, object }) => printPath(predicate).startsWith('pq:') && printTerm(object) === slot,
  );

function stringChoices(
  question: Question,
  template: Query,
  slot: string,
  spans: ScoredSpan[],
): LiteralChoice[] {
  const places = isQualifier(template, slot) ? readableSpans(question, readOrdinal) : [];
  return bestOf(spans, 3, 5).map(({ score, ...tagged }) => {
    const place = places.find((each) => overlaps(each, tagged));
    if (place) return { ...place, score, value: text(place.value) };
    const span = wholeQuotation(question, tagged);
    const written = mentionOf(question.text, question.tokens, span).text.normalize();
    // The tokenizer takes the opening quote of 's' for a possessive's.
    const value = written.replace(/^['’](?=s$)/i, '');
    return { ...span, score, value: text(isLowerCased(template, slot) ? value.toLowerCase() : value) };
  });
}

/** The operator that tests a year against the slot. */
export function yearTestOf(template: Query, slot: string): string | undefined {
  for (const node of expressionsOf(template)) {
    const [year, bound] = node.kind === 'call' ? node.args : [];
    if (node.kind === 'call' && isCall(year, 'YEAR') && bound?.kind === 'slot' && bound.name === slot)
      return node.name;
  }
  return undefined;
}

const PERIOD_ENDS: Record<string, keyof Period> = { '<': 'from', '>=': 'from', '<=': 'to', '>': 'to' };

/** A decade or a century gives the year that the test needs: "after the 1970s" is after 1979. It equals no year. */
export function periodBounds(periods: (Span & { value: Period })[], test = ''): (Span & { value: string })[] {
  const end = PERIOD_ENDS[test];
  return end ? periods.map(({ value, ...span }) => ({ ...span, value: String(value[end]) })) : [];
}

export const periodsIn = (question: Question): (Span & { value: Period })[] =>
  readableSpans(question, readPeriod);

/** `spans` are the tagger's for this slot, best first. */
export function literalChoices(
  question: Question,
  template: Query,
  slot: string,
  spans: ScoredSpan[],
): LiteralChoice[] {
  const kind = slotKind(slot);
  if (kind === 'string') return stringChoices(question, template, slot, spans);
  const [read, literal] = kind === 'number' ? [readNumber, number] : [readDate, date];
  const periods = periodsIn(question);
  const plain = readableSpans(question, read).filter(
    (span) => !periods.some((period) => overlaps(period, span)),
  );
  return [...plain, ...periodBounds(periods, yearTestOf(template, slot))].map(({ value, ...span }) => ({
    ...span,
    value: literal(value),
    score: spans.find((tagged) => tagged.first >= span.first && tagged.last <= span.last)!.score,
  }));
}
