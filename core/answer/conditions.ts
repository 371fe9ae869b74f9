/** A query's filters and order, in words. */
import { languageTested } from '../query/labels.ts';
import { printExpression } from '../query/print.ts';
import { triplesOf } from '../query/rewrite.ts';
import { isCall, isDate, isVariable, negatedIn, propertyOf } from '../query/tree.ts';
import type { Expression, Pattern, Query, Variable } from '../query/tree.ts';
import { writeOrdinal } from '../text/ordinals.ts';
import { termLabel } from './labels.ts';
import type { Entries } from './labels.ts';

export interface Condition {
  /** Missing when the condition is not about one variable. `words` is then SPARQL. */
  variable?: string;
  words: string;
  /** The variable that it is compared with, which `words` stops short of. */
  other?: Variable;
}

const VERBS: Record<string, [plain: string, ofYears?: string]> = {
  '=': ['is', 'is in'],
  '!=': ['is not', 'is not in'],
  '>': ['is more than', 'is after'],
  '<': ['is less than', 'is before'],
  '>=': ['is at least', 'is in or after'],
  '<=': ['is at most', 'is in or before'],
  CONTAINS: ['contains'],
  STRSTARTS: ['starts with'],
};

/** A reading is worded before any datatype is looked up. */
const DATE_PROPERTY = /^P(569|570|571|575|576|577|580|582|585|606|619|1191|1619)$/;

const holdsDate = (query: Query, { name }: Variable): boolean =>
  triplesOf(query).some(
    ({ predicate, object }) =>
      isVariable(object, name) && DATE_PROPERTY.test(propertyOf(predicate)?.id ?? ''),
  );

function conditionsIn(node: Expression, query: Query, entries: Entries): Condition[] {
  if (isCall(node, '&&')) return node.args.flatMap((arg) => conditionsIn(arg, query, entries));
  if (languageTested(node)) return [];
  const [verb, timeVerb = verb] = (node.kind === 'call' && VERBS[node.name]) || [];
  const [left, right] = node.kind === 'call' ? node.args : [];
  const subject = isCall(left, 'YEAR', 'LCASE', 'STR') ? left.args[0] : left;
  const isByYear = isCall(left, 'YEAR') && isCall(right, 'YEAR') && right.args[0]?.kind === 'variable';
  const object = isByYear ? right.args[0] : right;
  if (
    !verb ||
    subject?.kind !== 'variable' ||
    !object ||
    object.kind === 'call' ||
    object.kind === 'exists'
  ) {
    return [{ words: printExpression(node) }];
  }
  const { name: variable } = subject;
  if (isByYear) return [{ variable, words: `${timeVerb} the year of`, other: object as Variable }];
  const isDay = object.kind === 'literal' ? isDate(object) : holdsDate(query, subject);
  const words = isDay ? timeVerb!.replace(' in', ' on') : isCall(left, 'YEAR') ? timeVerb! : verb;
  return [
    object.kind === 'variable'
      ? { variable, words, other: object }
      : { variable, words: `${words} ${termLabel(object, entries)}` },
  ];
}

/** The entities that a VALUES pattern offers its one variable. */
export const contendersIn = (node: Pattern) =>
  node.kind === 'values' && node.variables.length === 1
    ? { variable: node.variables[0]!, terms: node.rows.flat().filter((term) => term !== null) }
    : undefined;

export const conditionsOf = (query: Query, entries: Entries): Condition[] =>
  query.where.flatMap((node) =>
    node.kind === 'filter' && !negatedIn(node) ? conditionsIn(node.expression, query, entries) : [],
  );

/** What a group must have, as in "is more than 3". */
export const groupConditionsOf = (query: Query, entries: Entries): Condition[] =>
  query.having.map((node) => {
    const [count, bound] = node.kind === 'call' ? node.args : [];
    const [counted] = isCall(count, 'COUNT') ? count.args : [];
    const verb = node.kind === 'call' && VERBS[node.name]?.[0];
    return verb && counted?.kind === 'variable' && (bound?.kind === 'literal' || bound?.kind === 'slot')
      ? { variable: counted.name, words: `${verb} ${termLabel(bound, entries)}` }
      : { words: printExpression(node) };
  });

export interface Ranking {
  variable?: string;
  /** "highest", "3rd earliest", "5 lowest" or, of a count, "most". */
  words: string;
  isCounted: boolean;
}

export function rankingOf(query: Query): Ranking | undefined {
  const { orderBy, offset = 0, limit = 1 } = query;
  const [order] = orderBy;
  if (!order) return undefined;
  const isCounted = isCall(order.expression, 'COUNT');
  const ranked = isCall(order.expression, 'COUNT') ? order.expression.args[0] : order.expression;
  const isDated = ranked?.kind === 'variable' && holdsDate(query, ranked);
  const ends = isCounted ? ['fewest', 'most'] : isDated ? ['earliest', 'latest'] : ['lowest', 'highest'];
  const places = [offset + 1, ...(limit > 1 ? [offset + limit] : [])].map(writeOrdinal).join(' to ');
  const words = `${offset ? `${places} ` : limit > 1 ? `${limit} ` : ''}${ends[Number(order.descending)]}`;
  return ranked?.kind === 'variable'
    ? { variable: ranked.name, words, isCounted }
    : { words: `${words} ${printExpression(order.expression)}`, isCounted: false };
}

export function countedVariable({ columns }: Query): string | undefined {
  const expression = columns[0]?.expression;
  const [counted] = isCall(expression, 'COUNT') ? expression.args : [];
  return counted?.kind === 'variable' ? counted.name : undefined;
}
