/**
 * The decoder's grammar. A shape is a template whose properties are numbered holes (`wdt:P_1`), cut into fragments
 * of SPARQL. The decoder writes the fragments, and each hole is then filled from all of Wikidata's properties.
 */
import { parseQuery } from '../query/parse.ts';
import { printPath, printQuery } from '../query/print.ts';
import { rewrite, termsOf, triplesOf } from '../query/rewrite.ts';
import { iri, propertyOf } from '../query/tree.ts';
import type { Path, Query } from '../query/tree.ts';
import { withoutRanks } from './ranks.ts';

/** The first fragments of every vocabulary. The trainer relies on their order. */
export const CONTROL_FRAGMENTS = ['[pad]', '[start]', '[end]', '[unknown]'];
export const END = CONTROL_FRAGMENTS.indexOf('[end]');
export const UNKNOWN = CONTROL_FRAGMENTS.indexOf('[unknown]');
export const MAX_FRAGMENTS = 32;

/** Where a hole or a slot first stands: in which fragment, and after how many others of its kind there. */
export interface Gap {
  name: string;
  position: number;
  ordinal: number;
}

export interface Shape {
  fragments: string[];
  holes: Gap[];
  slots: Gap[];
}

// Fixed phrases are one fragment, since every fragment costs a step of the decoder.
const FRAGMENT =
  /^.*?WHERE \{|FILTER\(LANG\(\S+ IN \(.*?\)\)|BIND\(\(?YEAR\(\S+ - .*? AS \S+|FILTER\(NOT EXISTS \{|(?:ORDER BY|GROUP BY|LIMIT|OFFSET|\.) \S+|\S+/g;

function gapsOf(fragments: string[], pattern: RegExp): Gap[] {
  const gaps = new Map<string, Gap>();
  fragments.forEach((fragment, position) => {
    fragment.match(pattern)?.forEach((name, ordinal) => {
      if (!gaps.has(name)) gaps.set(name, { name, position, ordinal });
    });
  });
  return [...gaps.values()];
}

export const shapeOf = (fragments: string[]): Shape => ({
  fragments,
  holes: gapsOf(fragments, /P_\d+/g),
  slots: gapsOf(fragments, /<[a-z_]+\d*>/g),
});

/** Class membership is structure, like a filter, so it stays in the shape. */
function isStructural(path: Path): boolean {
  return ['wdt:P31', 'wdt:P279*'].includes(printPath(path));
}

export function encodeShape(template: Query): Shape & { properties: string[] } {
  const properties: string[] = [];
  const withHoles = (path: Path): Path => {
    if (isStructural(path)) return path;
    if (path.kind === 'path') return { ...path, items: path.items.map(withHoles) };
    const property = propertyOf(path);
    if (!property) return path;
    if (!properties.includes(property.id)) properties.push(property.id);
    return iri(`${property.prefix}:P_${properties.indexOf(property.id) + 1}`);
  };
  // Numbers the holes in reading order, which nested groups would upset below.
  for (const { predicate } of triplesOf(template)) withHoles(predicate);
  const shape = rewrite(withoutRanks(template), {
    patterns: (nodes) =>
      nodes.map((node) =>
        node.kind === 'triple' ? { ...node, predicate: withHoles(node.predicate) } : node,
      ),
    // Sources differ on DISTINCT, and nobody wants an answer twice.
    expression: (node) =>
      node.kind === 'call' && node.name === 'COUNT' && node.args.length > 0
        ? { ...node, distinct: true }
        : node,
    query: (node) => ({
      ...node,
      distinct: node.form === 'select' && node.columns.every((each) => !each.expression),
    }),
  });
  return { ...shapeOf(printQuery(shape).match(FRAGMENT)!), properties };
}

/** The decoder is free to write nonsense: text that is no query, or a query that selects what it never finds. */
export function parseShape({ fragments }: Shape): Query | undefined {
  let query: Query;
  try {
    query = parseQuery(fragments.join(' '));
  } catch {
    return undefined;
  }
  // LC-QuAD selects a qualifier before the value that it qualifies.
  query.columns.sort((a, b) => a.variable.name.localeCompare(b.variable.name));
  const variables = termsOf(query).flatMap(({ term, role }) =>
    term.kind === 'variable' ? [{ ...term, role }] : [],
  );
  const selected = new Set(
    query.columns.flatMap((column) => (column.expression ? [] : [column.variable.name])),
  );
  const usesOf = (name: string): typeof variables => variables.filter((each) => each.name === name);
  const isBound = (name: string): boolean =>
    usesOf(name).filter(({ role }) => role !== 'expression').length > Number(selected.has(name));
  return triplesOf(query).length > 0 && variables.every(({ name }) => isBound(name)) ? query : undefined;
}

export const fillHoles = (shape: Query, properties: ReadonlyMap<string, string>): Query =>
  rewrite(shape, {
    term: (term) =>
      term.kind === 'iri' ? iri(term.name.replace(/P_\d+$/, (hole) => properties.get(hole)!)) : term,
  });
