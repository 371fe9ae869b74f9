/**
 * "The third" and "the top five". The decoder only says that a ranking skips some or keeps several, and the question
 * says how many, so a number works without having been seen in training.
 */
import type { Query } from '../query/tree.ts';
import { readNumber } from '../text/numbers.ts';
import { readOrdinal } from '../text/ordinals.ts';
import { overlaps } from '../text/tokens.ts';
import type { Span } from '../text/tokens.ts';
import type { Question } from './input.ts';
import { readableSpans } from './literals.ts';

/** What the decoder writes, and what holds if the question gives no number: the runner-up, and the top ten. */
const [SOME_SKIPPED, SEVERAL_KEPT] = [1, 10];
/** A larger number is a year or an amount. */
const MAX_RANK = 1000;

const keepsSeveral = ({ orderBy, limit = 0 }: Query): boolean => orderBy.length > 0 && limit > 1;

export const withoutRanks = (query: Query): Query => ({
  ...query,
  ...(query.offset && { offset: SOME_SKIPPED }),
  ...(keepsSeveral(query) && { limit: SEVERAL_KEPT }),
});

/** `taken` holds the words that slots have used. */
export function withRanks(template: Query, question: Question, taken: Iterable<{ span?: Span }>): Query {
  const used = [...taken].flatMap(({ span }) => span ?? []);
  const spare = (read: typeof readNumber): number | undefined =>
    readableSpans(question, read)
      .filter((span) => !used.some((other) => overlaps(span, other)))
      .map(({ value }) => Number(value))
      .find((value) => Number.isInteger(value) && value > 1 && value <= MAX_RANK);
  const place = template.offset && spare(readOrdinal);
  const size = keepsSeveral(template) && spare(readNumber);
  return { ...template, ...(place && { offset: place - 1 }), ...(size && { limit: size }) };
}
