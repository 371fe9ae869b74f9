/** One query that tells which of several readings the graph has something to say about. */
import { number, select, variable } from '../query/tree.ts';
import type { Pattern, Query } from '../query/tree.ts';

export const PROBED = variable('reading');

/** A yes-or-no question always has an answer, so it is asked instead whether the graph holds such facts at all. */
function relevantFacts({ form, where }: Query): Pattern[] {
  if (form !== 'ask') return where;
  return where.flatMap((node, at): Pattern[] => {
    if (node.kind !== 'triple') return [];
    const isClosed = node.subject.kind !== 'variable' && node.object.kind !== 'variable';
    return [isClosed ? { ...node, object: variable(`any_${at}`) } : node];
  });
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
