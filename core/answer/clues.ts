/** What the graph can say for a reading besides its answer. Each clue is a query that finds something, or does not. */
import { triplesOf } from '../query/rewrite.ts';
import { entityIdOf, iri, propertyOf, select, triple, variable } from '../query/tree.ts';
import type { Pattern, Query, Triple } from '../query/tree.ts';

/** How many of a property's users show the types that it goes with. It bounds the work on any graph. */
const SAMPLE = 20;

const INSTANCE = iri('wdt:P31');
const [ANY, PEER, TYPE] = [variable('any'), variable('peer'), variable('type')];

function typeFits({ subject, predicate, object }: Triple): Pattern[] {
  const isSubject = entityIdOf(subject) !== undefined;
  const used = isSubject ? triple(PEER, predicate, ANY) : triple(ANY, predicate, PEER);
  return [
    { kind: 'subquery', query: { ...select([PEER], [used]), distinct: false, limit: SAMPLE } },
    {
      kind: 'filter',
      expression: {
        kind: 'exists',
        negated: false,
        patterns: [triple(isSubject ? subject : object, INSTANCE, TYPE), triple(PEER, INSTANCE, TYPE)],
      },
    },
  ];
}

/** By name: whether the first named entity has its property at all, and whether others of its type do. */
export function cluesFor(query: Query): Record<string, Query> {
  const anchor = triplesOf(query).find(
    ({ subject, predicate, object }) =>
      (entityIdOf(subject) ?? entityIdOf(object)) && /^(wdt|p)$/.test(propertyOf(predicate)?.prefix ?? ''),
  );
  if (!anchor) return { finds: query };
  const direct = { ...anchor, predicate: iri(`wdt:${propertyOf(anchor.predicate)!.id}`) };
  const open = entityIdOf(anchor.subject) ? { ...direct, object: ANY } : { ...direct, subject: ANY };
  return { finds: query, hasProperty: select([], [open]), typeFits: select([], typeFits(direct)) };
}
