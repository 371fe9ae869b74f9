import { call, filter, iri, propertyOf, select, text, triple, variable } from '../../query/tree.ts';
import type { Expression, Pattern, Query } from '../../query/tree.ts';
import { withCanonicalVariables } from '../../query/variables.ts';
import { testOf } from './rows.ts';
import type { Fact, Filter, Rows } from './rows.ts';

// No SPARQL variable holds a "#", so the variables made here clash with none. All are renamed at the end.
const labelOf = (name: string) => variable(`#label ${name}`);

function factPatterns({ subject, predicate, object, qualifiers }: Fact, index: number): Pattern[] {
  if (qualifiers.length === 0) return [triple(subject, predicate, object)];
  const { id } = propertyOf(predicate)!;
  const statement = variable(`#statement ${index}`);
  return [
    triple(subject, iri(`p:${id}`), statement),
    triple(statement, iri(`ps:${id}`), object),
    ...qualifiers.map(({ property, value }) => triple(statement, iri(`pq:${property}`), value)),
  ];
}

function filterPattern({ variable: name, test, value }: Filter): Pattern {
  const { operator, part } = testOf(test);
  const tested: Expression = part
    ? call(part === 'year' ? 'YEAR' : 'LCASE', part === 'name' ? labelOf(name) : variable(name))
    : variable(name);
  return filter(call(operator, tested, value));
}

/** Equal rows give one spelling, the model's own, so that reviewers who mean the same agree. */
export function queryOf({ form, answers, facts, filters, order, limit, offset }: Rows): Query {
  const named = [
    ...new Set(filters.flatMap((row) => (testOf(row.test).part === 'name' ? row.variable : []))),
  ];
  const query = select(answers.map(variable), [
    ...facts.flatMap(factPatterns),
    ...named.map((name) => triple(variable(name), iri('rdfs:label'), labelOf(name))),
    ...filters.map(filterPattern),
    ...named.map((name) => filter(call('IN', call('LANG', labelOf(name)), text('en'), text('mul')))),
  ]);
  if (form === 'ask') return withCanonicalVariables({ ...query, form, distinct: false, columns: [] });
  if (form === 'count') {
    const expression = { ...call('COUNT', variable(answers[0]!)), distinct: true as const };
    const columns = [{ expression, variable: variable('#count') }];
    return withCanonicalVariables({ ...query, distinct: false, columns });
  }
  return withCanonicalVariables({
    ...query,
    orderBy: order ? [{ expression: variable(order.variable), descending: order.descending }] : [],
    ...(limit !== undefined && { limit }),
    ...(offset !== undefined && { offset }),
  });
}
