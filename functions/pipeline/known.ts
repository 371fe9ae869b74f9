/** What a partial graph does hold about a question's subject, when it lacks what was asked. */
import { cellOf, idsInSolutions } from '../../core/answer/cells.ts';
import { contendersIn } from '../../core/answer/conditions.ts';
import { executableQuery } from '../../core/answer/guards.ts';
import { describeQuery } from '../../core/answer/describe.ts';
import { isClassPath } from '../../core/answer/labels.ts';
import type { Entries } from '../../core/answer/labels.ts';
import { printPath, printQuery, printSparql } from '../../core/query/print.ts';
import { triplesOf } from '../../core/query/rewrite.ts';
import { entityIdOf, iri, isVariable, propertyOf, select, triple, variable } from '../../core/query/tree.ts';
import type { Query, Triple } from '../../core/query/tree.ts';
import type { Reply } from '../../core/reply.ts';
import type { Graph } from '../graph/endpoints.ts';
import type { Lexicon } from '../lexicon/lexicon.ts';

const MAX_VALUES = 12;
const VALUE = variable('answer');

/** For a fact that holds an entity: that fact with its other end open, then what kind of thing the entity is. */
function widerQueries({ subject, predicate, object }: Triple): Query[] {
  const isForward = entityIdOf(subject) !== undefined;
  const anchor = isForward ? subject : object;
  const id = propertyOf(predicate)?.id;
  const facts = [
    ...(id
      ? [isForward ? triple(anchor, iri(`wdt:${id}`), VALUE) : triple(VALUE, iri(`wdt:${id}`), anchor)]
      : []),
    triple(anchor, iri('wdt:P31'), VALUE),
  ];
  return facts.map((fact) => select([VALUE], [fact]));
}

/** The query's first fact about an entity or, where it compares two, that fact about each. */
function anchoredFacts(query: Query): Triple[] {
  const named = query.where.map(contendersIn).find(Boolean);
  const [first, ...rest] = triplesOf(query)
    .flatMap((fact) =>
      named && isVariable(fact.subject, named.variable.name)
        ? named.terms.map((subject) => ({ ...fact, subject }))
        : fact,
    )
    .filter(({ subject, object }) => entityIdOf(subject) ?? entityIdOf(object))
    .sort((a, b) => Number(isClassPath(a.predicate)) - Number(isClassPath(b.predicate)));
  if (!first) return [];
  const rival = rest.find(
    ({ subject, predicate }) =>
      printPath(predicate) === printPath(first.predicate) &&
      entityIdOf(subject) !== entityIdOf(first.subject),
  );
  return rival ? [first, rival] : [first];
}

export async function knownInstead(
  graph: Graph,
  lexicon: Lexicon,
  query: Query,
  entries: Entries,
): Promise<Reply['known']> {
  // A property of unknown datatype is also searched for units and precisions, which is slower.
  const typed = new Map([...entries, ...(await lexicon.entries(['P31']))]);
  const known: Reply['known'] = [];
  for (const fact of anchoredFacts(query)) {
    for (const wider of widerQueries(fact).filter((each) => printQuery(each) !== printQuery(query))) {
      const executed = executableQuery({ ...wider, limit: MAX_VALUES }, new Map(), typed);
      const solutions = (await graph.query(printSparql(executed))).solutions.slice(0, MAX_VALUES);
      if (solutions.length === 0) continue;
      const labels = await lexicon.entries(idsInSolutions(solutions));
      known.push({
        reading: describeQuery(wider, entries),
        values: solutions.map((each) => cellOf(each, VALUE.name, labels)),
      });
      break;
    }
  }
  return known;
}
