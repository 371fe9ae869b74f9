/** Label plumbing: the parts of a query that only fetch names for display. */
import { renameVariables, rewrite, termsOf, triplesOf, variablesOf } from './rewrite.ts';
import { call, filter, isCall, isIri, isVariable, text } from './tree.ts';
import type { Expression, Pattern, Query, Triple } from './tree.ts';

export const isLabelTriple = (node: Pattern): node is Triple =>
  node.kind === 'triple' && isIri(node.predicate, 'rdfs:label') && node.object.kind === 'variable';

/** The variable whose language `node` tests, if that is all it does. */
export function languageTested(node: Expression): string | undefined {
  if (isCall(node, '||')) {
    const [left, right] = node.args.map(languageTested);
    return left === right ? left : undefined;
  }
  if (!isCall(node, '=', 'IN', 'LANGMATCHES')) return undefined;
  const tested = node.args.find((arg) => isCall(arg, 'LANG'))?.args[0];
  return tested?.kind === 'variable' ? tested.name : undefined;
}

export const withoutPatterns = (query: Query, unwanted: (node: Pattern) => boolean): Query =>
  rewrite(query, {
    patterns: (nodes) =>
      nodes.filter((node) => !unwanted(node) && !(node.kind === 'optional' && node.patterns.length === 0)),
  });

export const withoutLanguageFilters = (query: Query, name?: string): Query =>
  withoutPatterns(query, (node) => {
    const tested = node.kind === 'filter' ? languageTested(node.expression) : undefined;
    return tested !== undefined && tested === (name ?? tested);
  });

const unique = <Item>(items: Item[]): Item[] => [
  ...new Map(items.map((item) => [JSON.stringify(item), item])).values(),
];

/** Puts the thing in place of its label wherever a label is selected or grouped by. */
function selectThings(query: Query, things: Map<string, string>): Query {
  const { columns, groupBy, orderBy } = renameVariables(query, (name) => things.get(name) ?? name);
  return { ...query, columns: unique(columns), groupBy: unique(groupBy), orderBy };
}

export const isDescriptionTriple = (node: Pattern): node is Triple =>
  node.kind === 'triple' && isIri(node.predicate, 'schema:description');

/** A named entity's description is the answer itself, so it is asked for in plain SPARQL. */
const descriptionsIn = (service: Pattern[]): Pattern[] =>
  service
    .filter(isDescriptionTriple)
    .filter(({ subject }) => subject.kind !== 'variable')
    .flatMap((node) => [node, filter(call('IN', call('LANG', node.object), text('en'), text('mul')))]);

function withoutLabelService(query: Query): Query {
  const isService = (node: Pattern): node is Pattern & { kind: 'service' } =>
    node.kind === 'service' && isIri(node.endpoint, 'wikibase:label');
  const descriptions = query.where.filter(isService).flatMap(({ patterns }) => descriptionsIn(patterns));
  const bare = withoutPatterns({ ...query, where: [...query.where, ...descriptions] }, isService);
  const bound = new Set(variablesOf({ ...bare, columns: [], groupBy: [], orderBy: [] }));
  const things = variablesOf(bare).flatMap((name): [string, string][] => {
    const thing = name.replace(/(AltLabel|Label|Description)$/, '');
    return !bound.has(name) && bound.has(thing) ? [[name, thing]] : [];
  });
  return selectThings(bare, new Map(things));
}

/** Each label variable with the variable that it names. */
const labelled = (query: Query): [string, string][] =>
  triplesOf(query)
    .filter(isLabelTriple)
    .flatMap(({ subject, object }) =>
      subject.kind === 'variable' && object.kind === 'variable' ? [[object.name, subject.name]] : [],
    );

/** Drops the label service, and labels that no condition reads. */
export function withoutUnusedLabels(original: Query): Query {
  let query = withoutLabelService(original);
  for (const [label, thing] of labelled(query)) {
    const bare = withoutPatterns(
      withoutLanguageFilters(query, label),
      (node) => isLabelTriple(node) && isVariable(node.object, label) && isVariable(node.subject, thing),
    );
    const terms = termsOf({
      ...bare,
      columns: bare.columns.filter((column) => column.expression),
      groupBy: [],
    });
    const occurs = (name: string): boolean => terms.some(({ term }) => isVariable(term, name));
    if (!occurs(label) && occurs(thing)) query = selectThings(bare, new Map([[label, thing]]));
  }
  return query;
}

/** Drops label columns that stand beside the thing that they name. */
export function withoutLabelColumns(query: Query): Query {
  const selected = new Set(query.columns.map(({ variable }) => variable.name));
  const labels = new Set(labelled(query).flatMap(([label, thing]) => (selected.has(thing) ? [label] : [])));
  return { ...query, columns: query.columns.filter(({ variable }) => !labels.has(variable.name)) };
}
