/**
 * Oxigraph keeps no statistics. Of patterns that look alike it starts with the first, even if that is every human,
 * and it walks a class path up from every instance of anything. Wikidata's own engines need no such help.
 */
import { printPath } from '../query/print.ts';
import { expressionsOf, rewrite } from '../query/rewrite.ts';
import {
  call,
  entityIdOf,
  filter,
  iri,
  isCall,
  isVariable,
  select,
  triple,
  variable,
} from '../query/tree.ts';
import type { Path, Pattern, Query, Triple, Variable } from '../query/tree.ts';
import { isClassPath } from './labels.ts';

const SUBCLASSES: Path = { kind: 'path', operator: '*', items: [iri('wdt:P279')] };

/** 0 for a fact about a named entity, 1 for a class, and 2 for what names nothing. */
const breadth = ({ subject, predicate, object }: Triple): number =>
  (entityIdOf(subject) ?? entityIdOf(object)) ? Number(isClassPath(predicate)) : 2;

const isInClass = (node: Pattern): node is Triple & { subject: Variable } =>
  node.kind === 'triple' &&
  node.subject.kind === 'variable' &&
  printPath(node.predicate) === 'wdt:P31/wdt:P279*' &&
  entityIdOf(node.object) !== undefined;

function subclassesFirst(node: Pattern, at: number): Pattern[] {
  if (!isInClass(node)) return [node];
  const kind = variable(`${node.subject.name}_class_${at}`);
  const subclasses = select([kind], [triple(kind, SUBCLASSES, node.object)]);
  return [{ kind: 'subquery', query: subclasses }, triple(node.subject, iri('wdt:P31'), kind)];
}

/**
 * After a subquery, Oxigraph reads every instance of anything to join them. Inside an OPTIONAL it looks up each
 * class's own, which is up to fifty times faster, but only while nothing else is joined to the result.
 */
function classByClass(patterns: Pattern[]): Pattern[] {
  const [classes, member, ...rest] = patterns;
  const triples = rest.filter((node) => node.kind === 'triple' && node.predicate.kind === 'iri');
  const filters = rest.filter((node) => node.kind === 'filter');
  if (member?.kind !== 'triple' || triples.length + filters.length < rest.length) return patterns;
  return [
    classes!,
    { kind: 'optional', patterns: [member, ...triples] },
    filter(call('BOUND', member.subject)),
    ...filters,
  ];
}

function ordered(query: Query): Query {
  // A triple may not move past an OPTIONAL, a MINUS or a BIND.
  const end = query.where.findIndex(({ kind }) => kind !== 'triple');
  const triples = query.where.slice(0, end < 0 ? undefined : end) as Triple[];
  const isNarrowed = ({ name }: Variable): boolean =>
    triples.some(
      (each) => breadth(each) === 0 && [each.subject, each.object].some((term) => isVariable(term, name)),
    );
  // A path gives a row for each way along it, and a check only one.
  const countsRepeats = expressionsOf(query).some(
    (node) => isCall(node, 'COUNT', 'SUM', 'AVG', 'GROUP_CONCAT') && !node.distinct,
  );
  const checks = countsRepeats ? [] : triples.filter((each) => isInClass(each) && isNarrowed(each.subject));
  const joined = triples.filter((each) => !checks.includes(each)).sort((a, b) => breadth(a) - breadth(b));
  const patterns = [...joined, ...query.where.slice(triples.length)].flatMap(subclassesFirst);
  const where = [
    ...(joined[0] && isInClass(joined[0]) ? classByClass(patterns) : patterns),
    ...checks.map((each) => filter({ kind: 'exists', negated: false, patterns: [each] })),
  ];
  return { ...query, where };
}

/** The same answers, found from a named entity or, failing that, from the subclasses of a class. */
export const inJoinOrder = (query: Query): Query => rewrite(query, { query: ordered });
