/** What a graph must hold before its silence may count as "no" or "not". */
import { triplesOf } from '../query/rewrite.ts';
import {
  ask,
  exists,
  filter,
  isCall,
  isComparison,
  isVariable,
  negatedIn,
  propertyOf,
  variable,
} from '../query/tree.ts';
import type { Pattern, Query } from '../query/tree.ts';
import { countedVariable } from './conditions.ts';
import { missingEnd } from './endings.ts';

/** A thing has one country, birthplace, sex, parent, continent, capital, currency, author or director, as a rule. */
const ONE_VALUED = new Set(['P17', 'P19', 'P20', 'P21', 'P22', 'P25', 'P30', 'P36', 'P38', 'P50', 'P57']);

const isTest = (node: Pattern): boolean =>
  negatedIn(node) !== undefined ||
  (node.kind === 'filter' &&
    (isComparison(node.expression) || isCall(node.expression, '&&', '!=', 'CONTAINS', 'STRSTARTS')));

/** Whether every fact leads on from a named entity. "Is any mountain higher" may have its answer elsewhere. */
function isAnchored(query: Query): boolean {
  const triples = triplesOf(query);
  return triples.every(
    ({ subject }) =>
      subject.kind !== 'variable' || triples.some(({ object }) => isVariable(object, subject.name)),
  );
}

/** "The same birthplace" as two facts that need not agree. */
function eachValue({ where }: Query): Query | undefined {
  const [first, second, ...rest] = where;
  if (first?.kind !== 'triple' || second?.kind !== 'triple' || rest.length > 0) return undefined;
  const isShared = first.object.kind === 'variable' && isVariable(second.object, first.object.name);
  const isOneValued = [first, second].every(({ predicate }) =>
    ONE_VALUED.has(propertyOf(predicate)?.id ?? ''),
  );
  return isShared && isOneValued ? ask([first, { ...second, object: variable('other_value') }]) : undefined;
}

/** Whether a false ASK means "No": true, false, or an ASK that tells whether the graph holds the values that it tested. */
export function groundsForNo(query: Query, executable: Query, isPartial: boolean): Query | boolean {
  if (!isAnchored(query)) return !isPartial;
  if (query.where.some(isTest)) return ask(executable.where.filter((node) => !isTest(node)));
  return eachValue(query) ?? !isPartial;
}

/** A partial graph that knows of no member of a club cannot tell who is outside it. */
export function groundsForNot({ where }: Query): Query | undefined {
  const excluded = where.flatMap((node) => (missingEnd(node) ? [] : [negatedIn(node) ?? []]));
  const checks = excluded
    .filter((patterns) => patterns.length > 0)
    .map((patterns) => filter(exists(patterns)));
  return checks.length > 0 ? ask(checks) : undefined;
}

/** How an answer from a partial graph may differ from Wikidata's. */
export function limitsOf(query: Query, graph: string): string[] {
  const isAmongNamed = query.groupBy.length === 0 && query.where.some(({ kind }) => kind === 'values');
  const work =
    countedVariable(query) || query.having.length > 0
      ? 'count'
      : query.columns.some(({ expression }) => isCall(expression, 'SUM', 'AVG', 'MIN', 'MAX'))
        ? 'figure'
        : query.orderBy.length > 0 && !isAmongNamed && 'ranking';
  return [
    ...(work ? [`This ${work} covers only ${graph}, not all of Wikidata.`] : []),
    ...(query.where.some(negatedIn)
      ? [`This relies on a fact being absent from ${graph}, which holds only part of Wikidata.`]
      : []),
  ];
}
