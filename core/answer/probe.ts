/** One query that tells which of several readings the graph has something to say about. */
import { isDescriptionTriple } from '../query/labels.ts';
import { triplesOf } from '../query/rewrite.ts';
import { iri, isVariable, number, select, variable } from '../query/tree.ts';
import type { Pattern, Query } from '../query/tree.ts';
import { knownStarts, withOpenTerms } from './endings.ts';

export const PROBED = variable('reading');

/** A yes-or-no question always has an answer, so it is asked instead whether the graph holds such facts at all. */
function openFacts(query: Query): Pattern[] {
  const triples = triplesOf(query);
  let count = 0;
  const opened = (node: Pattern): Pattern[] => {
    if (node.kind === 'union')
      return [{ ...node, branches: node.branches.map((each) => each.flatMap(opened)) }];
    if (node.kind !== 'triple') return [];
    const { subject, object } = node;
    const leadsOn =
      object.kind === 'variable' && triples.some((each) => isVariable(each.subject, object.name));
    const isClosed = subject.kind !== 'variable' && !leadsOn;
    return [isClosed ? { ...node, object: variable(`any_${count++}`) } : node];
  };
  return [...query.where, ...knownStarts(query)].flatMap(opened);
}

function relevantFacts(query: Query): Pattern[] {
  if (query.form === 'ask') return openFacts(query);
  // Descriptions may be in the lexicon alone, and nearly all that has a name has one.
  return withOpenTerms(query).where.map((node) =>
    isDescriptionTriple(node) ? { ...node, predicate: iri('rdfs:label') } : node,
  );
}

/** Each solution binds ?reading to the index of a query that finds something. */
export function probeQuery(queries: Query[]): Query {
  const branches = queries.map((query, at): Pattern[] => {
    const columns = [{ variable: PROBED, expression: number(`${at}`) }];
    return [
      {
        kind: 'subquery',
        query: { ...select([], relevantFacts(query)), distinct: false, columns, limit: 1 },
      },
    ];
  });
  return select([PROBED], branches.length === 1 ? branches[0]! : [{ kind: 'union', branches }]);
}
