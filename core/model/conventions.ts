/** A common question that the sources answer in rival ways. Training teaches one. */
import { parseQuery } from '../query/parse.ts';
import { printPattern, printTerm } from '../query/print.ts';
import type { Query } from '../query/tree.ts';
import type { Span } from '../text/tokens.ts';
import type { Question } from './input.ts';

const BARE_QUESTION = /^whos?( (is|was|are|were))?$/;

/** "Who is Marie Curie?" asks for her description rather than her occupations. `spans` are by entity. */
export function byConvention(query: Query, { words }: Question, spans: Map<string, Span | undefined>): Query {
  const [first] = query.where;
  if (first?.kind !== 'triple') return query;
  const subject = printTerm(first.subject);
  const span = spans.get(subject);
  if (!span || query.where.map(printPattern).join() !== `${subject} wdt:P106 ?answer`) return query;
  const rest = words.filter((word, at) => word && (at < span.first || at > span.last)).join(' ');
  return BARE_QUESTION.test(rest)
    ? parseQuery(
        `SELECT ?answer { ${subject} schema:description ?answer FILTER(LANG(?answer) IN ("en", "mul")) }`,
      )
    : query;
}
