/** Turns a reading's query into the one that runs. */
import { withoutLabelColumns } from '../query/labels.ts';
import { rewrite } from '../query/rewrite.ts';
import {
  call,
  exists,
  filter,
  iri,
  isCall,
  number,
  propertyOf,
  select,
  text,
  triple,
  variable,
} from '../query/tree.ts';
import type { Pattern, Query, Variable } from '../query/tree.ts';
import { UNKNOWN_VALUE_PREFIX } from '../wikidata.ts';
import { calculationsOf } from './calculations.ts';
import { precisionVariable, unitVariable } from './cells.ts';
import { inCommonUnits } from './common-units.ts';
import type { TypedUnits } from './common-units.ts';
import { knownStarts, withOpenTerms } from './endings.ts';
import type { Entries } from './labels.ts';
import { followRedirects } from './redirects.ts';
import { optional, sourceOf, toValueNode, wikibase } from './value-nodes.ts';

export const MAX_ROWS = 100;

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

/** "Which of the two" must not go to the only one whose value is known. A count of none is known. */
function everyContender({ where, orderBy, groupBy }: Query): Pattern[] {
  const named = where.find((node) => node.kind === 'values');
  if (named?.variables.length !== 1 || orderBy.length === 0 || groupBy.length > 0) return [];
  const facts = select(
    [],
    where.filter(({ kind }) => kind === 'triple'),
  );
  return named.rows.flat().flatMap((contender, at) => {
    if (!contender) return [];
    const own = rewrite(facts, {
      term(term) {
        if (term.kind !== 'variable') return term;
        return term.name === named.variables[0]!.name ? contender : variable(`${term.name}_of_${at}`);
      },
    });
    return filter(exists(own.where));
  });
}

/** The query's pattern, made right for Wikidata's data: no deprecated or unknown values, and common units. */
function withGuards(query: Query, units: TypedUnits, entries: Entries): Query {
  const statements = query.where.flatMap((node) =>
    node.kind === 'triple' && propertyOf(node.predicate)?.prefix === 'p' ? [node.object] : [],
  );
  const isCurrent = statements.map((statement) =>
    filter(exists([triple(statement, wikibase('rank'), iri('wikibase:DeprecatedRank'))], true)),
  );
  const shown = [
    ...query.columns.map((column) => column.variable),
    ...query.orderBy.map(({ expression }) => expression),
  ].filter((node) => node.kind === 'variable');
  const results = calculationsOf(query).map(({ result }) => result.name);
  const values = shown.filter((node) => sourceOf(query, node) ?? results.includes(node.name));
  const guarded = rewrite(inCommonUnits(withOpenTerms(withoutLabelColumns(query)), units, entries), {
    // CONTAINS takes only strings, and the value may be a number or a coordinate.
    expression: (node) =>
      isCall(node, 'CONTAINS') && node.args[0]!.kind === 'variable'
        ? call('CONTAINS', call('STR', node.args[0]!), node.args[1]!)
        : node,
  });
  // SPARQL makes the sum and the average of nothing 0.
  const isTotal = query.columns.some(({ expression }) => isCall(expression, 'SUM', 'AVG'));
  return {
    ...guarded,
    where: [
      ...guarded.where,
      ...knownStarts(query),
      ...everyContender(query),
      ...isCurrent,
      ...values.map(isKnown),
    ],
    having: [...guarded.having, ...(isTotal ? [call('>', call('COUNT'), number('0'))] : [])],
  };
}

/** How many rows the reply may hold. A ranking asks for its top rows, and any other limit cuts a longer list. */
export const rowLimit = (query: Query): number => Math.min(query.limit ?? MAX_ROWS, MAX_ROWS);

/** The dates that an age is counted between. It is exact only if they are. */
export const datesOfAge = (query: Query): Variable[] =>
  calculationsOf(query).flatMap(({ name, inputs }) => (name === 'age' ? inputs : []));

/** Also selects each quantity's unit and each date's precision, and one row more than fits, to tell a cut list. */
export function executableQuery(asked: Query, units: TypedUnits, entries: Entries): Query {
  const query = followRedirects(asked, entries);
  const guarded = withGuards(query, units, entries);
  if (query.form === 'ask' || query.columns.some(({ expression }) => expression)) return guarded;
  const [where, columns] = [[...guarded.where], [...guarded.columns]];
  const values = new Map(
    [...columns.map((column) => column.variable), ...datesOfAge(query)].map((each) => [each.name, each]),
  );
  for (const value of query.groupBy.length > 0 ? [] : values.values()) {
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
