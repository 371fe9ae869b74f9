/** A query's filters and order, in words. */
import { languageTested } from '../query/labels.ts';
import { printExpression } from '../query/print.ts';
import { isCall } from '../query/tree.ts';
import type { Expression, Query } from '../query/tree.ts';
import { termLabel } from './labels.ts';
import type { Entries } from './labels.ts';

export interface Condition {
  /** Missing when the condition is not about one variable. `words` is then SPARQL. */
  variable?: string;
  words: string;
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

function conditionsIn(node: Expression, entries: Entries): Condition[] {
  if (isCall(node, '&&')) return node.args.flatMap((arg) => conditionsIn(arg, entries));
  if (languageTested(node)) return [];
  const [verb, timeVerb = verb] = (node.kind === 'call' && VERBS[node.name]) || [];
  const [left, right] = node.kind === 'call' ? node.args : [];
  const subject = isCall(left, 'YEAR', 'LCASE', 'STR') ? left.args[0] : left;
  if (!verb || subject?.kind !== 'variable' || !right || right.kind === 'call' || right.kind === 'exists') {
    return [{ words: printExpression(node) }];
  }
  const isTime = isCall(left, 'YEAR') || (right.kind === 'literal' && right.datatype === 'xsd:dateTime');
  return [{ variable: subject.name, words: `${isTime ? timeVerb : verb} ${termLabel(right, entries)}` }];
}

export const conditionsOf = (query: Query, entries: Entries): Condition[] =>
  query.where.flatMap((node) => (node.kind === 'filter' ? conditionsIn(node.expression, entries) : []));

/** The variable that the query ranks by, and which end comes first: "highest" or "lowest". */
export function rankingOf({ orderBy, offset }: Query): Condition | undefined {
  const [order] = orderBy;
  if (!order) return undefined;
  const words = `${offset ? `no. ${offset + 1} ` : ''}${order.descending ? 'highest' : 'lowest'}`;
  const { expression } = order;
  return expression.kind === 'variable'
    ? { variable: expression.name, words }
    : { words: `${words} ${printExpression(expression)}` };
}

export function countedVariable({ columns }: Query): string | undefined {
  const expression = columns[0]?.expression;
  const [counted] = isCall(expression, 'COUNT') ? expression.args : [];
  return counted?.kind === 'variable' ? counted.name : undefined;
}
