import { countedVariable } from '../../answer/conditions.ts';
import { strictKey } from '../../query/key.ts';
import { isLabelTriple, withoutLabelColumns } from '../../query/labels.ts';
import { printExpression } from '../../query/print.ts';
import { filter, iri, isCall, isVariable, propertyOf } from '../../query/tree.ts';
import type { Expression, Query, Triple } from '../../query/tree.ts';
import { TEST_NAMES, testOf, unknownsOf } from './rows.ts';
import type { Fact, Filter, Rows } from './rows.ts';
import { queryOf } from './write.ts';

const ENGLISH_ONLY = /^LANG\(\?\w+\) (= "en"|IN \("en", "mul"\))$/;

const conjuncts = (node: Expression): Expression[] =>
  isCall(node, '&&') ? node.args.flatMap(conjuncts) : [node];

/** Without what rows decide for themselves: DISTINCT, the language of names, and how filters are joined. */
function essenceOf(original: Query): Query {
  const query = withoutLabelColumns(original);
  const where = query.where.flatMap((node) =>
    node.kind === 'filter'
      ? conjuncts(node.expression).flatMap((test) =>
          ENGLISH_ONLY.test(printExpression(test)) ? [] : filter(test),
        )
      : node,
  );
  const columns = query.columns.map(({ variable, expression }) => ({
    variable,
    expression: expression?.kind === 'call' ? { ...expression, distinct: undefined } : expression,
  }));
  return { ...query, distinct: false, where, columns };
}

function factsOf(triples: Triple[]): Fact[] {
  const prefixOf = ({ predicate }: Triple) => propertyOf(predicate)?.prefix;
  return triples.flatMap((node): Fact | Fact[] => {
    const { subject, predicate, object } = node;
    if (isLabelTriple(node) || prefixOf(node) === 'ps' || prefixOf(node) === 'pq') return [];
    if (prefixOf(node) !== 'p') return { subject, predicate, object, qualifiers: [] };
    const details = triples.filter(
      (each) => object.kind === 'variable' && isVariable(each.subject, object.name),
    );
    const value = details.find((each) => prefixOf(each) === 'ps');
    const qualifiers = details
      .filter((each) => prefixOf(each) === 'pq')
      .map((each) => ({ property: propertyOf(each.predicate)!.id, value: each.object }));
    const direct = iri(`wdt:${propertyOf(predicate)!.id}`);
    return value ? { subject, predicate: direct, object: value.object, qualifiers } : [];
  });
}

function filterOf(node: Expression, triples: Triple[]): Filter[] {
  const [left, value] = node.kind === 'call' ? node.args : [];
  const tested = isCall(left, 'YEAR', 'LCASE') ? left.args[0] : left;
  if (tested?.kind !== 'variable' || !value || value.kind === 'call' || value.kind === 'exists') return [];
  const named = triples.find((each) => isLabelTriple(each) && isVariable(each.object, tested.name))?.subject;
  const lowerCased = named ? 'name' : 'text';
  const part = isCall(left, 'YEAR') ? 'year' : isCall(left, 'LCASE') ? lowerCased : undefined;
  const test = TEST_NAMES.find((name) => isCall(node, testOf(name).operator) && testOf(name).part === part);
  return test ? [{ variable: named?.kind === 'variable' ? named.name : tested.name, test, value }] : [];
}

/** Nothing when the query is beyond rows: when writing them out again would not ask the same. */
export function rowsOf(original: Query): Rows | undefined {
  const query = essenceOf(original);
  const triples = query.where.filter((node) => node.kind === 'triple');
  const counted = countedVariable(query);
  const [order] = query.orderBy;
  const rows: Rows = {
    form: query.form === 'ask' ? 'ask' : counted ? 'count' : 'list',
    answers: counted ? [counted] : query.columns.map(({ variable }) => variable.name),
    facts: factsOf(triples),
    filters: query.where.flatMap((node) =>
      node.kind === 'filter' ? filterOf(node.expression, triples) : [],
    ),
    ...(order?.expression.kind === 'variable' && {
      order: { variable: order.expression.name, descending: order.descending },
    }),
    limit: query.limit,
    offset: query.offset,
  };
  const unknowns = unknownsOf(rows);
  const used = [
    ...rows.answers,
    ...[...rows.filters, ...(rows.order ? [rows.order] : [])].map((row) => row.variable),
  ];
  if (!used.every((name) => unknowns.includes(name))) return undefined;
  return strictKey(essenceOf(queryOf(rows))) === strictKey(query) ? rows : undefined;
}
