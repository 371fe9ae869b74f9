import fc from 'fast-check';
import { call, entity, filter, iri, number, select, text, triple, variable } from '../../core/query/tree.ts';
import { awkwardText } from '../support/fast-check.ts';

const variables = fc.constantFrom('a', 'b', 'c', 'group_size').map(variable);
const entities = fc.integer({ min: 1, max: 6 }).map((id) => entity(`Q${id}`));
const literals = fc.oneof(
  fc.constantFrom('1', '-1.5', '1200000', '1e5').map(number),
  awkwardText.map(text),
  fc.constant({ ...text('Chile'), language: 'es' }),
  fc.constant({ ...text('1990-01-01T00:00:00Z'), datatype: 'xsd:dateTime' }),
);
const properties = fc.constantFrom('wdt:P31', 'wdt:P19', 'p:P26', 'ps:P26', 'pq:P580').map(iri);

const { patterns } = fc.letrec((tie) => ({
  path: fc.oneof(
    { maxDepth: 2 },
    properties,
    fc.record({
      kind: fc.constant('path'),
      operator: fc.constantFrom('/', '|'),
      items: fc.tuple(tie('path'), tie('path')),
    }),
    fc.record({
      kind: fc.constant('path'),
      operator: fc.constantFrom('*', '+', '^'),
      items: fc.tuple(tie('path')),
    }),
  ),
  expression: fc.oneof(
    { maxDepth: 2 },
    fc.oneof(variables, literals, entities),
    fc
      .tuple(fc.constantFrom('>=', '!=', '&&', '*', 'CONTAINS', 'IN'), tie('expression'), tie('expression'))
      .map((parts) => call(...parts)),
    fc.tuple(fc.constantFrom('!', 'YEAR'), tie('expression')).map((parts) => call(...parts)),
  ),
  pattern: fc.oneof(
    { maxDepth: 2 },
    {
      weight: 5,
      arbitrary: fc
        .tuple(fc.oneof(variables, entities), tie('path'), fc.oneof(variables, entities, literals))
        .map((parts) => triple(...parts)),
    },
    tie('expression').map(filter),
    fc.record({ kind: fc.constantFrom('optional', 'minus'), patterns: tie('patterns') }),
    fc.record({ kind: fc.constant('union'), branches: fc.tuple(tie('patterns'), tie('patterns')) }),
    fc
      .tuple(variables, entities)
      .map(([name, value]) => ({ kind: 'values', variables: [name], rows: [[value], [null]] })),
  ),
  patterns: fc.array(tie('pattern'), { minLength: 1, maxLength: 3 }),
}));

export const queries = fc.tuple(variables, patterns, fc.option(variables)).map(([answer, where, order]) => ({
  ...select([answer], where),
  ...(order && { orderBy: [{ expression: order, descending: true }], limit: 3 }),
}));
