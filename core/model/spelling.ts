/** One spelling for queries that mean the same, so that the sources do not pull the decoder apart. */

import { rewrite } from '../query/rewrite.ts';
import { entityIdOf, iri, isIri } from '../query/tree.ts';
import type { Path, Pattern, Query, Term, Triple } from '../query/tree.ts';
import { withCanonicalVariables } from '../query/variables.ts';
import { printPath } from '../query/print.ts';

/** Humans, countries, US states and elements. Their subclasses hold nothing more, or only what is historical. */
const FLAT_CLASSES = new Set(['Q5', 'Q6256', 'Q3624078', 'Q35657', 'Q11344']);

const INSTANCE = iri('wdt:P31');
const MEMBER: Path = {
  kind: 'path',
  operator: '/',
  items: [INSTANCE, { kind: 'path', operator: '*', items: [iri('wdt:P279')] }],
};

/** Where in the question a triple is spoken of, if that is known. */
export type PlaceOf = (triple: Triple) => number | undefined;

export const isMembership = ({ predicate }: Triple): boolean =>
  isIri(predicate, INSTANCE.name) || printPath(predicate) === printPath(MEMBER);

function withSubclasses(node: Pattern): Pattern {
  const id = node.kind === 'triple' && isMembership(node) && entityIdOf(node.object);
  return id ? { ...node, predicate: FLAT_CLASSES.has(id) ? INSTANCE : MEMBER } : node;
}

/** Lower comes first: a statement's own value, a named entity, a class, whatever goes on from those, and labels. */
function urgency(triple: Triple, bound: Set<string>): number {
  const isBound = (term: Term): boolean => term.kind === 'variable' && bound.has(term.name);
  const isNamed = [triple.subject, triple.object].some(entityIdOf);
  const isJoined = isBound(triple.subject) || isBound(triple.object);
  const path = printPath(triple.predicate);
  if (path === 'rdfs:label' && triple.object.kind === 'variable') return 7;
  if (/^p[sq][vn]?:/.test(path) && !isBound(triple.subject)) return 6;
  if (path.startsWith('ps')) return 0;
  if (isMembership(triple)) return isJoined ? 2 : 4;
  if (isNamed) return 1;
  return isJoined ? 3 : 5;
}

function inOrder(triples: Triple[], placeOf: PlaceOf): Triple[] {
  const [left, ordered, bound] = [[...triples], [] as Triple[], new Set<string>()];
  while (left.length > 0) {
    left.sort(
      (a, b) => urgency(a, bound) - urgency(b, bound) || (placeOf(a) ?? NaN) - (placeOf(b) ?? NaN) || 0,
    );
    const next = left.shift()!;
    ordered.push(next);
    for (const term of [next.subject, next.object]) if (term.kind === 'variable') bound.add(term.name);
  }
  return ordered;
}

/** Triples that are alike follow the question, which is the only order that a model can learn. */
export function respelled(query: Query, placeOf: PlaceOf): Query {
  const spelled = rewrite(query, { patterns: (nodes) => nodes.map(withSubclasses) });
  const triples = spelled.where.filter((node) => node.kind === 'triple');
  const filters = spelled.where.filter((node) => node.kind === 'filter');
  // Beside anything else, order can change the meaning. Across statements, it keeps each one's triples together.
  const isFree =
    triples.length + filters.length === spelled.where.length &&
    triples.filter(({ predicate }) => printPath(predicate).startsWith('p:')).length < 2;
  if (!isFree) return spelled;
  const ordered = withCanonicalVariables({ ...spelled, where: [...inOrder(triples, placeOf), ...filters] });
  const columns = ordered.columns.toSorted((a, b) => a.variable.name.localeCompare(b.variable.name));
  return { ...ordered, columns };
}
