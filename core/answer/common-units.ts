/** A plain value has no unit, so metres and feet are compared, subtracted and added through normalised amounts. */
import { inStandardUnit } from '../dump/units.ts';
import { rewrite } from '../query/rewrite.ts';
import {
  bind,
  call,
  entity,
  filter,
  isCall,
  isComparison,
  number,
  propertyOf,
  triple,
  variable,
} from '../query/tree.ts';
import type { Call, Column, Expression, Pattern, Query, Variable } from '../query/tree.ts';
import { NO_UNIT, PREFIXES } from '../wikidata.ts';
import { unitVariable } from './cells.ts';
import type { Entries } from './labels.ts';
import { YEAR_BCE } from './typed-units.ts';
import { optional, sourceOf, toValueNode, wikibase } from './value-nodes.ts';

/** The unit that the question gave each number in, by the number's text. */
export type TypedUnits = ReadonlyMap<string, string>;

const FIELDS = {
  amount: ['n', 'quantityAmount'],
  normal_unit: ['n', 'quantityUnit'],
  stated_unit: ['v', 'quantityUnit'],
} as const;

export function inCommonUnits(query: Query, units: TypedUnits, entries: Entries): Query {
  const lookups = new Map<string, Pattern>();
  const checks: Pattern[] = [];
  const unitColumns: Column[] = [];

  function isQuantity(node: Expression | undefined): node is Variable {
    const source = node?.kind === 'variable' && sourceOf(query, node);
    return !!source && (entries.get(propertyOf(source.predicate)!.id)?.datatype ?? 'quantity') === 'quantity';
  }

  function fieldOf(value: Variable, name: keyof typeof FIELDS): Variable {
    const [form, field] = FIELDS[name];
    const [found, node] = [variable(`${value.name}_${name}`), variable(`${value.name}_${name}_node`)];
    const steps = toValueNode(sourceOf(query, value)!, form, node);
    lookups.set(found.name, optional(...steps, triple(node, wikibase(field), found)));
    return found;
  }

  const statedUnit = (value: Variable) => call('COALESCE', fieldOf(value, 'stated_unit'), entity(NO_UNIT));

  /** Two values stay as they are if they share a unit. Dollars and euros cannot be compared at all. */
  function paired(node: Call): { node: Call; unit: Expression } | undefined {
    const [left, right] = node.args;
    if (!isQuantity(left) || !isQuantity(right)) return undefined;
    const isShared = call('SAMETERM', statedUnit(left), statedUnit(right));
    const normalUnit = fieldOf(left, 'normal_unit');
    checks.push(filter(call('||', isShared, call('SAMETERM', normalUnit, fieldOf(right, 'normal_unit')))));
    const args = [left, right].map((value) => call('IF', isShared, value, fieldOf(value, 'amount')));
    return { node: { ...node, args }, unit: call('IF', isShared, statedUnit(left), normalUnit) };
  }

  function compared(node: Expression): Expression {
    if (!isComparison(node)) return node;
    const [left, right] = node.args;
    if (right?.kind !== 'literal') return paired(node)?.node ?? node;
    const unit = units.get(right.value);
    // RDF counts 1 BCE as the year 0.
    if (unit === YEAR_BCE && isCall(left, 'YEAR'))
      return call(node.name, left, number(`${1 - Math.abs(Number(right.value))}`));
    const limit =
      unit && !/e/i.test(right.value) && inStandardUnit({ amount: right.value, unit: PREFIXES.wd + unit });
    if (!limit || !isQuantity(left)) return node;
    const amount = fieldOf(left, 'amount');
    checks.push(filter(call('BOUND', amount)));
    return call(node.name, amount, number(limit.amount));
  }

  function subtracted(node: Pattern): Pattern[] {
    if (node.kind !== 'bind') return [node];
    const isAbsolute = isCall(node.expression, 'ABS');
    const inner = isCall(node.expression, 'ABS') ? node.expression.args[0] : node.expression;
    const pair = isCall(inner, '-') && paired(inner);
    if (!pair) return [node];
    const unit = variable(unitVariable(node.variable.name));
    if (query.columns.some((column) => !column.expression && column.variable.name === node.variable.name))
      unitColumns.push({ variable: unit });
    return [bind(isAbsolute ? call('ABS', pair.node) : pair.node, node.variable), bind(pair.unit, unit)];
  }

  function totalled(column: Column): Column {
    const { expression } = column;
    const value = isCall(expression, 'SUM', 'AVG') ? expression.args[0] : undefined;
    if (!isCall(expression, 'SUM', 'AVG') || !isQuantity(value)) return column;
    const isShared = call('=', { ...call('COUNT', statedUnit(value)), distinct: true }, number('1'));
    const either = (name: string, stated: Expression, normal: Expression) =>
      call('IF', isShared, call(name, stated), call(name, normal));
    unitColumns.push({
      expression: either('SAMPLE', statedUnit(value), fieldOf(value, 'normal_unit')),
      variable: variable(unitVariable(column.variable.name)),
    });
    return { ...column, expression: either(expression.name, value, fieldOf(value, 'amount')) };
  }

  const where = rewrite(query, { expression: compared }).where.flatMap(subtracted);
  const columns = query.columns.map(totalled);
  const orderBy = query.orderBy.map((order) =>
    isQuantity(order.expression)
      ? { ...order, expression: call('COALESCE', fieldOf(order.expression, 'amount'), order.expression) }
      : order,
  );
  // A BIND sees only what stands before it.
  const end = where.findLastIndex(({ kind }) => kind === 'triple') + 1;
  return {
    ...query,
    columns: [...columns, ...unitColumns],
    where: [...where.toSpliced(end, 0, ...lookups.values()), ...checks],
    orderBy,
  };
}
