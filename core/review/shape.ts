/** What kind of query a case has, and what a correction changed in it. */
import { withoutLanguageFilters } from '../query/labels.ts';
import { expressionsOf, patternsOf, termsOf, triplesOf } from '../query/rewrite.ts';
import { isCall, propertyOf, select } from '../query/tree.ts';
import type { Query } from '../query/tree.ts';
import type { Shape } from './api.ts';

/** The first that fits. */
export function shapeOf(query: Query): Shape {
  const patterns = patternsOf(withoutLanguageFilters(query));
  const triples = triplesOf(query);
  if (query.form === 'ask') return 'yes-no';
  if (query.orderBy.length > 0) return 'ranking';
  if (expressionsOf(query).some((node) => isCall(node, 'COUNT'))) return 'count';
  if (triples.some(({ predicate }) => propertyOf(predicate)?.prefix === 'pq')) return 'qualifier';
  if (patterns.some(({ kind }) => kind === 'filter')) return 'filter';
  if (triples.length === 0 || patterns.length > triples.length) return 'other';
  const isChain = triples.some(
    ({ subject, object }) => subject.kind === 'variable' && object.kind === 'variable',
  );
  return isChain ? 'chain' : 'fact';
}

/** Each use of a property, as "P50" and which of its ends are unknown. */
const usesOf = (query: Query): Set<string> =>
  new Set(
    triplesOf(query).flatMap((fact) =>
      termsOf(select([], [fact])).flatMap(({ term }) => {
        const id = propertyOf(term)?.id;
        return id ? `${id} ${fact.subject.kind === 'variable'} ${fact.object.kind === 'variable'}` : [];
      }),
    ),
  );

/** The properties that were removed, added or turned round. */
export function changedProperties(before: Query, after: Query): string[] {
  const changed = usesOf(before).symmetricDifference(usesOf(after));
  return [...new Set([...changed].map((use) => use.split(' ')[0]!))];
}
