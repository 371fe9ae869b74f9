import { rankingOf } from '../../answer/conditions.ts';
import { factOf } from '../../answer/facts.ts';
import { strictKey } from '../../query/key.ts';
import { isLabelTriple, withoutLabelColumns } from '../../query/labels.ts';
import { printExpression } from '../../query/print.ts';
import { rewrite, variablesOf } from '../../query/rewrite.ts';
import { exists, filter, iri, isCall, isVariable, propertyOf, select } from '../../query/tree.ts';
import type { Expression, Pattern, Query, Triple } from '../../query/tree.ts';
import { keptOf } from './kept.ts';
import { TEST_NAMES, testOf, unknownsOf } from './rows.ts';
import type { Fact, Filter, Rows } from './rows.ts';
import { queryOf } from './write.ts';

const ENGLISH_ONLY = /^LANG\(\?\w+\) (= "en"|IN \("en", "mul"\))$/;

const conjuncts = (node: Expression): Expression[] =>
  isCall(node, '&&') ? node.args.flatMap(conjuncts) : [node];

/** MINUS is NOT EXISTS where it shares a variable with the facts. */
function asFilter(node: Pattern, { where }: Query): Pattern {
  if (node.kind !== 'minus') return node;
  const known = variablesOf(
    select(
      [],
      where.filter(({ kind }) => kind === 'triple'),
    ),
  );
  const isLinked = variablesOf(select([], node.patterns)).some((name) => known.includes(name));
  return isLinked ? filter(exists(node.patterns, true)) : node;
}

/** Without what rows decide for themselves: DISTINCT, the language of names, and how filters are spelled. */
function essenceOf(original: Query): Query {
  const query = rewrite(withoutLabelColumns(original), {
    expression: (node) => (isCall(node, 'COUNT') ? { ...node, distinct: undefined } : node),
  });
  const where = query.where.flatMap((node) =>
    node.kind === 'filter'
      ? conjuncts(node.expression).flatMap((test) =>
          ENGLISH_ONLY.test(printExpression(test)) ? [] : filter(test),
        )
      : asFilter(node, query),
  );
  return { ...query, distinct: false, where };
}

function factsIn({ where }: Query): Fact[] {
  const found = where.flatMap((node) => factOf(node) ?? []);
  const prefixOf = ({ predicate }: Triple) => propertyOf(predicate)?.prefix;
  const plain = ({ subject, predicate, object }: Triple): Fact => ({
    subject,
    predicate,
    object,
    qualifiers: [],
  });
  return found.flatMap((node): Fact | Fact[] => {
    const { subject, predicate, object, isDenied, alternatives = [] } = node;
    if (isLabelTriple(node) || prefixOf(node) === 'ps' || prefixOf(node) === 'pq') return [];
    if (isDenied) return { ...plain(node), mode: 'not' };
    if (prefixOf(node) !== 'p')
      return [plain(node), ...alternatives.map((each): Fact => ({ ...plain(each), mode: 'or' }))];
    const details = found.filter(
      (each) => object.kind === 'variable' && isVariable(each.subject, object.name),
    );
    const value = details.find((each) => prefixOf(each) === 'ps');
    const qualifiers = details
      .filter((each) => prefixOf(each) === 'pq')
      .map((each) => ({
        property: propertyOf(each.predicate)!.id,
        value: each.object,
        ...(each.isDenied && { isAbsent: each.isDenied }),
      }));
    const direct = iri(`wdt:${propertyOf(predicate)!.id}`);
    return value ? { subject, predicate: direct, object: value.object, qualifiers } : [];
  });
}

function filterOf(node: Expression, triples: Triple[]): Filter[] {
  const [left, value] = node.kind === 'call' ? node.args : [];
  const tested = isCall(left, 'YEAR', 'LCASE', 'COUNT') ? left.args[0] : left;
  if (tested?.kind !== 'variable' || !value || value.kind === 'call' || value.kind === 'exists') return [];
  const named = triples.find((each) => isLabelTriple(each) && isVariable(each.object, tested.name))?.subject;
  const parts = { YEAR: 'year', COUNT: 'count', LCASE: named ? 'name' : 'text' };
  const part = isCall(left, 'YEAR', 'LCASE', 'COUNT') ? parts[left.name] : undefined;
  const test = TEST_NAMES.find((name) => isCall(node, testOf(name).operator) && testOf(name).part === part);
  return test ? [{ variable: named?.kind === 'variable' ? named.name : tested.name, test, value }] : [];
}

/** Nothing when the query is beyond rows: when writing them out again would not ask the same. */
export function rowsOf(original: Query): Rows | undefined {
  const query = essenceOf(original);
  const triples = query.where.filter((node) => node.kind === 'triple');
  const sum = query.columns[0]?.expression;
  const [operand] = isCall(sum, 'COUNT', 'SUM', 'AVG') ? sum.args : [];
  const counted = operand?.kind === 'variable' && operand.name;
  const ranking = rankingOf(query);
  const tests = query.where.flatMap((node) => (node.kind === 'filter' ? node.expression : []));
  const rows: Rows = {
    form: query.form === 'ask' ? 'ask' : counted ? 'count' : 'list',
    ...(isCall(sum, 'SUM', 'AVG') && { aggregate: sum.name }),
    answers: counted ? [counted] : query.columns.map(({ variable }) => variable.name),
    facts: factsIn(query),
    filters: [...tests, ...query.having].flatMap((node) => filterOf(node, triples)),
    kept: keptOf(query),
    ...(ranking?.variable && {
      order: {
        variable: ranking.variable,
        descending: query.orderBy[0]!.descending,
        isCounted: ranking.isCounted,
      },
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
