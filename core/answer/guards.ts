/** Turns a reading's query into the one that runs. */
import { inStandardUnit } from '../dump/units.ts';
import { withoutLabelColumns } from '../query/labels.ts';
import { rewrite } from '../query/rewrite.ts';
import {
  call,
  filter,
  iri,
  isCall,
  isVariable,
  number,
  propertyOf,
  text,
  triple,
  variable,
} from '../query/tree.ts';
import type { Expression, Path, Pattern, Query, Triple, Variable } from '../query/tree.ts';
import { PREFIXES, UNKNOWN_VALUE_PREFIX } from '../wikidata.ts';
import { precisionVariable, unitVariable } from './cells.ts';
import type { Entries } from './labels.ts';
import { followRedirects } from './redirects.ts';
import { YEAR_BCE } from './typed-units.ts';

export const MAX_ROWS = 100;

/** The unit that the question gave each number in, by the number's text. */
export type TypedUnits = ReadonlyMap<string, string>;

const optional = (...patterns: Pattern[]): Pattern => ({ kind: 'optional', patterns });
const wikibase = (name: string): Path => iri(`wikibase:${name}`);

/** The triple whose plain value `target` is. */
const sourceOf = ({ where }: Query, target: Variable): Triple | undefined =>
  where.find(
    (node): node is Triple =>
      node.kind === 'triple' &&
      isVariable(node.object, target.name) &&
      ['wdt', 'ps', 'pq'].includes(propertyOf(node.predicate)?.prefix ?? ''),
  );

/** From a plain value's triple to its statement's full value (`v`) or normalised value (`n`). */
function toValueNode(source: Triple, form: 'v' | 'n', node: Variable): Pattern[] {
  const { prefix, id } = propertyOf(source.predicate)!;
  if (prefix !== 'wdt') return [triple(source.subject, iri(`${prefix}${form}:${id}`), node)];
  const statement = variable(`${node.name}_of`);
  return [
    triple(source.subject, iri(`p:${id}`), statement),
    triple(statement, iri(`ps:${id}`), source.object),
    triple(statement, iri(`ps${form}:${id}`), node),
    // As a triple, Oxigraph would start from it and go through every best statement for each row.
    filter({
      kind: 'exists',
      negated: false,
      patterns: [triple(statement, iri('rdf:type'), iri('wikibase:BestRank'))],
    }),
  ];
}

/** A plain value has no unit, so metres and feet are compared through their normalised amounts. */
function inCommonUnits(query: Query, units: TypedUnits, entries: Entries): Query {
  const added = new Map<string, Pattern>();
  function normalised(node: Expression | undefined): Expression | undefined {
    const source = node?.kind === 'variable' && sourceOf(query, node);
    if (!source || (entries.get(propertyOf(source.predicate)!.id)?.datatype ?? 'quantity') !== 'quantity')
      return undefined;
    const [valueNode, amount] = [variable(`${node.name}_normal`), variable(`${node.name}_amount`)];
    added.set(
      node.name,
      optional(...toValueNode(source, 'n', valueNode), triple(valueNode, wikibase('quantityAmount'), amount)),
    );
    return amount;
  }
  const compared = rewrite(query, {
    expression(node) {
      if (!isCall(node, '<', '>', '<=', '>=', '=') || node.args[1]?.kind !== 'literal') return node;
      const unit = units.get(node.args[1].value);
      // RDF counts 1 BCE as the year 0.
      if (unit === YEAR_BCE && isCall(node.args[0], 'YEAR'))
        return call(node.name, node.args[0], number(`${1 - Math.abs(Number(node.args[1].value))}`));
      const limit =
        unit &&
        !/e/i.test(node.args[1].value) &&
        inStandardUnit({ amount: node.args[1].value, unit: PREFIXES.wd + unit });
      const amount = limit && normalised(node.args[0]);
      return amount ? call(node.name, amount, number(limit.amount)) : node;
    },
  });
  const orderBy = query.orderBy.map((order) => {
    const amount = normalised(order.expression);
    return amount ? { ...order, expression: call('COALESCE', amount, order.expression) } : order;
  });
  return { ...compared, orderBy, where: [...compared.where, ...added.values()] };
}

/** An unknown value is an IRI on the query service, and a blank node in a store that was built from a dump. */
const isKnown = (value: Variable): Pattern =>
  filter(
    call(
      '||',
      call('ISLITERAL', value),
      call(
        '&&',
        call('ISIRI', value),
        call('!', call('STRSTARTS', call('STR', value), text(UNKNOWN_VALUE_PREFIX))),
      ),
    ),
  );

/** The query's pattern, made right for Wikidata's data: no deprecated or unknown values, and common units. */
export function withGuards(query: Query, units: TypedUnits, entries: Entries): Query {
  const statements = query.where.flatMap((node) =>
    node.kind === 'triple' && propertyOf(node.predicate)?.prefix === 'p' ? [node.object] : [],
  );
  const isCurrent = statements.map((statement) =>
    filter({
      kind: 'exists',
      negated: true,
      patterns: [triple(statement, wikibase('rank'), iri('wikibase:DeprecatedRank'))],
    }),
  );
  const shown = [
    ...query.columns.map((column) => column.variable),
    ...query.orderBy.map(({ expression }) => expression),
  ];
  const values = shown.filter(
    (node): node is Variable => node.kind === 'variable' && sourceOf(query, node) !== undefined,
  );
  const guarded = rewrite(inCommonUnits(withoutLabelColumns(query), units, entries), {
    // CONTAINS takes only strings, and the value may be a number or a coordinate.
    expression: (node) =>
      isCall(node, 'CONTAINS') && node.args[0]!.kind === 'variable'
        ? call('CONTAINS', call('STR', node.args[0]!), node.args[1]!)
        : node,
  });
  return { ...guarded, where: [...guarded.where, ...isCurrent, ...values.map(isKnown)] };
}

/** How many rows the reply may hold. A ranking asks for its top rows, and any other limit cuts a longer list. */
export const rowLimit = (query: Query): number => Math.min(query.limit ?? MAX_ROWS, MAX_ROWS);

/** Also selects each quantity's unit and each date's precision, and one row more than fits, to tell a cut list. */
export function executableQuery(asked: Query, units: TypedUnits, entries: Entries): Query {
  const query = followRedirects(asked, entries);
  const guarded = withGuards(query, units, entries);
  if (query.form === 'ask' || query.columns.some(({ expression }) => expression)) return guarded;
  const [where, columns] = [[...guarded.where], [...guarded.columns]];
  for (const { variable: value } of query.groupBy.length > 0 ? [] : guarded.columns) {
    const source = sourceOf(query, value);
    const datatype = source && entries.get(propertyOf(source.predicate)!.id)?.datatype;
    for (const [type, field, detail, name] of [
      ['quantity', 'quantityAmount', 'quantityUnit', unitVariable(value.name)],
      ['time', 'timeValue', 'timePrecision', precisionVariable(value.name)],
    ] as const) {
      if (!source || (datatype ?? type) !== type) continue;
      const node = variable(`${value.name}_${type}`);
      where.push(
        optional(
          ...toValueNode(source, 'v', node),
          triple(node, wikibase(field), value),
          triple(node, wikibase(detail), variable(name)),
        ),
      );
      columns.push({ variable: variable(name) });
    }
  }
  const isRanking = query.orderBy.length > 0 && query.limit !== undefined && query.limit <= MAX_ROWS;
  return { ...guarded, where, columns, limit: rowLimit(query) + Number(!isRanking) };
}
