/** What a partial graph does hold about a question's subject, when it lacks what was asked. */
import { cellOf, idsInSolutions } from '../../core/answer/cells.ts';
import { executableQuery } from '../../core/answer/guards.ts';
import { describeQuery } from '../../core/answer/describe.ts';
import { isClassPath } from '../../core/answer/labels.ts';
import type { Entries } from '../../core/answer/labels.ts';
import { printQuery, printSparql } from '../../core/query/print.ts';
import { triplesOf } from '../../core/query/rewrite.ts';
import { entityIdOf, iri, propertyOf, select, triple, variable } from '../../core/query/tree.ts';
import type { Query } from '../../core/query/tree.ts';
import type { Reply } from '../../core/reply.ts';
import type { Graph } from '../graph/sparql.ts';
import type { Lexicon } from '../lexicon/lexicon.ts';

const MAX_VALUES = 12;
const VALUE = variable('answer');

/** The query's first fact with its other end open, then what kind of thing its entity is. */
function widerQueries(query: Query): Query[] {
  const triples = triplesOf(query).toSorted(
    (a, b) => Number(isClassPath(a.predicate)) - Number(isClassPath(b.predicate)),
  );
  const anchored = triples.find(({ subject, object }) => entityIdOf(subject) ?? entityIdOf(object));
  if (!anchored) return [];
  const isForward = entityIdOf(anchored.subject) !== undefined;
  const anchor = isForward ? anchored.subject : anchored.object;
  const id = propertyOf(anchored.predicate)?.id;
  const facts = [
    ...(id
      ? [isForward ? triple(anchor, iri(`wdt:${id}`), VALUE) : triple(VALUE, iri(`wdt:${id}`), anchor)]
      : []),
    triple(anchor, iri('wdt:P31'), VALUE),
  ];
  return facts
    .map((fact) => select([VALUE], [fact]))
    .filter((wider) => printQuery(wider) !== printQuery(query));
}

export async function knownInstead(
  graph: Graph,
  lexicon: Lexicon,
  query: Query,
  entries: Entries,
): Promise<Reply['known']> {
  for (const wider of widerQueries(query)) {
    const executed = executableQuery({ ...wider, limit: MAX_VALUES }, new Map(), entries);
    const solutions = (await graph.query(printSparql(executed))).solutions.slice(0, MAX_VALUES);
    if (solutions.length === 0) continue;
    const labels = await lexicon.entries(idsInSolutions(solutions));
    return [
      {
        reading: describeQuery(wider, entries),
        values: solutions.map((each) => cellOf(each, VALUE.name, labels)),
      },
    ];
  }
  return [];
}
