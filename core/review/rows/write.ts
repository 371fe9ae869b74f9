import { isDescriptionTriple } from '../../query/labels.ts';
import { call, exists, filter, iri, propertyOf, select, text, triple, variable } from '../../query/tree.ts';
import type { Expression, Pattern, Query, Term } from '../../query/tree.ts';
import { withCanonicalVariables } from '../../query/variables.ts';
import { isCounting, testOf } from './rows.ts';
import type { Fact, Filter, Rows } from './rows.ts';

// No SPARQL variable holds a "#", so the variables made here clash with none. All are renamed at the end.
const labelOf = (name: string) => variable(`#label ${name}`);

const absent = (fact: Pattern): Pattern => filter(exists([fact], true));
const countOf = (name: string): Expression => ({ ...call('COUNT', variable(name)), distinct: true });
const inEnglish = (name: Term): Pattern => filter(call('IN', call('LANG', name), text('en'), text('mul')));

function factPatterns(fact: Fact, index: number, facts: Fact[]): Pattern[] {
  const { subject, predicate, object, qualifiers, mode } = fact;
  const plain = (each: Fact) => triple(each.subject, each.predicate, each.object);
  if (mode) return mode === 'not' ? [absent(plain(fact))] : [];
  const end = facts.findIndex((each, at) => at > index && each.mode !== 'or');
  const choice = facts.slice(index, end < 0 ? undefined : end);
  if (choice.length > 1) return [{ kind: 'union', branches: choice.map((each) => [plain(each)]) }];
  if (qualifiers.length === 0) return [plain(fact)];
  const { id } = propertyOf(predicate)!;
  const statement = variable(`#statement ${index}`);
  return [
    triple(subject, iri(`p:${id}`), statement),
    triple(statement, iri(`ps:${id}`), object),
    ...qualifiers.map(({ property, value, isAbsent }) => {
      const detail = triple(statement, iri(`pq:${property}`), value);
      return isAbsent ? absent(detail) : detail;
    }),
  ];
}

function testExpression({ variable: name, test, value }: Filter): Expression {
  const { operator, part } = testOf(test);
  const tested = {
    value: variable(name),
    year: call('YEAR', variable(name)),
    text: call('LCASE', variable(name)),
    name: call('LCASE', labelOf(name)),
    count: countOf(name),
  }[part ?? 'value'];
  return call(operator, tested, value);
}

/** Equal rows give one spelling, the model's own, so that reviewers who mean the same agree. */
export function queryOf(rows: Rows): Query {
  const { form, aggregate, answers, facts, filters, kept = [], order, limit, offset } = rows;
  const named = [
    ...new Set(filters.flatMap((row) => (testOf(row.test).part === 'name' ? row.variable : []))),
  ];
  const stated = facts.flatMap(factPatterns);
  const descriptions = stated.filter(isDescriptionTriple).filter(({ object }) => object.kind === 'variable');
  const query = select(answers.map(variable), [
    ...kept.filter(({ kind }) => kind === 'values'),
    ...stated.filter(({ kind }) => kind !== 'filter'),
    ...named.map((name) => triple(variable(name), iri('rdfs:label'), labelOf(name))),
    ...kept.filter(({ kind }) => kind !== 'values'),
    ...stated.filter(({ kind }) => kind === 'filter'),
    ...filters.filter((row) => !isCounting(row)).map((row) => filter(testExpression(row))),
    ...[...named.map(labelOf), ...descriptions.map(({ object }) => object)].map(inEnglish),
  ]);
  if (form === 'ask') return withCanonicalVariables({ ...query, form, distinct: false, columns: [] });
  if (form === 'count') {
    const expression = aggregate ? call(aggregate, variable(answers[0]!)) : countOf(answers[0]!);
    const columns = [{ expression, variable: variable('#count') }];
    return withCanonicalVariables({ ...query, distinct: false, columns });
  }
  const having = filters.filter(isCounting).map(testExpression);
  const ranked = order && (order.isCounted ? countOf : variable)(order.variable);
  return withCanonicalVariables({
    ...query,
    groupBy: having.length > 0 || order?.isCounted ? answers.map(variable) : [],
    having,
    orderBy: ranked ? [{ expression: ranked, descending: order.descending }] : [],
    ...(limit !== undefined && { limit }),
    ...(offset !== undefined && { offset }),
  });
}
