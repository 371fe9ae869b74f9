/** From a plain value to the node that holds its unit or its precision. */
import { exists, filter, iri, isVariable, propertyOf, triple, variable } from '../query/tree.ts';
import type { Path, Pattern, Query, Triple, Variable } from '../query/tree.ts';

export const optional = (...patterns: Pattern[]): Pattern => ({ kind: 'optional', patterns });
export const wikibase = (name: string): Path => iri(`wikibase:${name}`);

/** The triple whose plain value `target` is. */
export const sourceOf = ({ where }: Query, target: Variable): Triple | undefined =>
  where.find(
    (node): node is Triple =>
      node.kind === 'triple' &&
      isVariable(node.object, target.name) &&
      ['wdt', 'ps', 'pq'].includes(propertyOf(node.predicate)?.prefix ?? ''),
  );

/** From a plain value's triple to its statement's full value (`v`) or normalised value (`n`). */
export function toValueNode(source: Triple, form: 'v' | 'n', node: Variable): Pattern[] {
  const { prefix, id } = propertyOf(source.predicate)!;
  if (prefix !== 'wdt') return [triple(source.subject, iri(`${prefix}${form}:${id}`), node)];
  const statement = variable(`${node.name}_of`);
  return [
    triple(source.subject, iri(`p:${id}`), statement),
    triple(statement, iri(`ps:${id}`), source.object),
    triple(statement, iri(`ps${form}:${id}`), node),
    // As a triple, Oxigraph would start from it and go through every best statement for each row.
    filter(exists([triple(statement, iri('rdf:type'), iri('wikibase:BestRank'))])),
  ];
}
