/** A query in plain words, so that someone who knows no SPARQL can tell whether it is what they asked. */
import { withoutLabelColumns } from '../query/labels.ts';
import { printExpression, printPattern } from '../query/print.ts';
import { isCall, isVariable, variable } from '../query/tree.ts';
import type { Column, Query } from '../query/tree.ts';
import { calculationsOf } from './calculations.ts';
import { groupConditionsOf, rankingOf } from './conditions.ts';
import { factsOf } from './facts.ts';
import { isClassPath, pathLabel, termLabel } from './labels.ts';
import type { Entries } from './labels.ts';
import { narratorOf } from './narrator.ts';

const AGGREGATES = { COUNT: 'number', SUM: 'total', AVG: 'average', MIN: 'lowest', MAX: 'highest' };
const AGGREGATE_NAMES = Object.keys(AGGREGATES) as (keyof typeof AGGREGATES)[];

/** SPARQL with names in place of its ids. */
const withNames = (sparql: string, entries: Entries): string =>
  sparql.replace(/\b\w+:([QP]\d+)/g, (name, id: string) => entries.get(id)?.label ?? name);

export function describeQuery(query: Query, entries: Entries): string {
  const { phrase, remainder, isRankTold } = narratorOf(query, entries);

  function asked({ variable: name, expression }: Column): string {
    if (!expression) return phrase(name);
    const [operand] = isCall(expression, ...AGGREGATE_NAMES) ? expression.args : [];
    return isCall(expression, ...AGGREGATE_NAMES) && operand?.kind === 'variable'
      ? `${AGGREGATES[expression.name]} of: ${phrase(operand)}`
      : printExpression(expression);
  }

  const columns = withoutLabelColumns(query).columns.map(asked);
  const ranking = rankingOf(query);
  const isTold = isRankTold();
  const isAnswer = query.columns.some((column) => column.variable.name === ranking?.variable);
  const measure =
    !ranking?.variable || isTold || isAnswer
      ? ''
      : ranking.isCounted
        ? ' matches'
        : ` ${phrase(variable(ranking.variable))}`;
  // Whatever has no wording of its own is given as SPARQL: a reading must never hide part of its query.
  const where = [
    ...remainder(),
    ...factsOf(query).rest.map(printPattern),
    ...groupConditionsOf(query, entries).map((each) =>
      each.variable ? `the number of matches ${each.words}` : each.words,
    ),
  ].map((words) => withNames(words, entries));
  if (query.form === 'ask') return `whether ${where.join(' and ')}`;
  const reading = [
    columns.join(', and '),
    ...(where.length > 0 ? [`where ${where.join(' and ')}`] : []),
  ].join(', ');
  if (!ranking || isTold) return reading;
  if (query.limit === undefined) return `${reading}, ${ranking.words}${measure} first`;
  return `${reading}, ${isAnswer ? 'taking' : 'with'} the ${ranking.words}${measure}`;
}

/** A heading for each column. */
export function columnNames(query: Query, entries: Entries): string[] {
  if (query.form === 'ask') return ['answer'];
  const facts = factsOf(query).facts.filter(({ isDenied }) => !isDenied);
  return withoutLabelColumns(query).columns.map(({ variable: { name }, expression }) => {
    if (isCall(expression, 'SUM', 'AVG', 'MIN', 'MAX')) return AGGREGATES[expression.name];
    if (expression) return expression.kind === 'call' ? expression.name.toLowerCase() : 'answer';
    const calculation = calculationsOf(query).find(({ result }) => result.name === name);
    const source = facts.find(({ object }) => isVariable(object, name));
    const kind = facts.find(({ subject, predicate }) => isVariable(subject, name) && isClassPath(predicate));
    if (calculation) return calculation.name;
    return source ? pathLabel(source.predicate, entries) : kind ? termLabel(kind.object, entries) : 'answer';
  });
}
