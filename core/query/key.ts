/** Keys that are equal when two queries ask the same thing. docs/evaluation.md lists what they ignore. */
import { withoutLabelColumns, withoutLanguageFilters, withoutUnusedLabels } from './labels.ts';
import { printPath, printPattern, printQuery } from './print.ts';
import { renameVariables, rewrite, variablesOf } from './rewrite.ts';
import { deriveTemplate } from './template.ts';
import { call, iri, isCall, isNumber, number } from './tree.ts';
import type { Expression, Pattern, Query } from './tree.ts';

/** Naming variables is cubic in their number. Queries with more keep the names that they have. */
const MAX_RENAMED_VARIABLES = 24;

/** LC-QuAD writes `YEAR(?x) = 2009` as `contains(YEAR(?x), '2009')`, which no standard engine accepts. */
export function withYearComparison(node: Expression): Expression {
  if (!isCall(node, 'CONTAINS')) return node;
  const [year, value] = node.args;
  const isYear = isCall(year, 'YEAR') && value?.kind === 'literal' && /^-?\d+$/.test(value.value);
  return isYear ? call('=', year, number(String(Number(value.value)))) : node;
}

const sortedBy = <Item>(items: Item[], key: (item: Item) => string): Item[] =>
  items
    .map((item) => ({ item, key: key(item) }))
    .sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)))
    .map(({ item }) => item);

const inOrder = (query: Query): Query =>
  rewrite(query, {
    patterns: (nodes: Pattern[]) => sortedBy(nodes, printPattern),
    query: (node) => ({ ...node, columns: sortedBy(node.columns, ({ variable }) => variable.name) }),
  });

/** Names one variable at a time: the one whose marking gives the text that sorts first. */
function canonicalText(query: Query): string {
  const unnamed = variablesOf(query);
  if (unnamed.length > MAX_RENAMED_VARIABLES) return printQuery(inOrder(query));
  const names = new Map<string, string>();
  const textWith = (marked?: string): string =>
    printQuery(inOrder(renameVariables(query, (name) => names.get(name) ?? (name === marked ? 'a' : 'b'))));
  while (unnamed.length > 0) {
    const next = unnamed.length === 1 ? unnamed[0]! : sortedBy(unnamed, textWith)[0]!;
    names.set(next, `v${names.size}`);
    unnamed.splice(unnamed.indexOf(next), 1);
  }
  return textWith();
}

const loosened = (query: Query): Query =>
  rewrite(withoutLanguageFilters(withoutLabelColumns(withoutUnusedLabels(query))), {
    term(term) {
      if (term.kind !== 'literal') return term;
      return isNumber(term)
        ? number(String(Number(term.value)))
        : { ...term, value: term.value.toLowerCase() };
    },
    path: (path) => (path.kind === 'path' && printPath(path) === 'wdt:P31/wdt:P279*' ? iri('wdt:P31') : path),
    expression: (node) => withYearComparison(node.kind === 'call' ? { ...node, distinct: undefined } : node),
    query: (node) => ({ ...node, distinct: false, limit: node.limit === undefined ? undefined : 1 }),
  });

/** For exact match, and for keeping a query's wordings in one split. */
export const looseKey = (query: Query): string => canonicalText(loosened(query));

/** The loose key with entities and literal values blanked. */
export function templateKey(query: Query): string {
  const { template } = deriveTemplate(loosened(query));
  return canonicalText(rewrite(template, { term: (term) => (term.kind === 'slot' ? iri('<>') : term) }));
}

/** Ignores only spelling: prefixes, variable names, and the order of triples and columns. */
export const strictKey = canonicalText;
