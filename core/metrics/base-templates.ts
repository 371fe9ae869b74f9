/** Which of LC-QuAD 2.0's base templates a query has, by the thesis's names. Most published rows do not say. */
import { withoutLabelColumns } from '../query/labels.ts';
import { printPath } from '../query/print.ts';
import { expressionsOf, triplesOf } from '../query/rewrite.ts';
import { isCall, propertyOf } from '../query/tree.ts';
import type { Query, Term } from '../query/tree.ts';

// The thesis's left_subject and right_subject have one shape, so they are one row here.
const BY_OUTLINE: [RegExp, string][] = [
  [/^ask E p E$/, 'ask_one_fact'],
  [/^ask E p x filter$/, 'ask_one_fact_with_filter'],
  [/^ask E p E, E p E$/, 'ask_two_facts'],
  [/^count E p x$/, 'count_one_fact_object'],
  [/^count x p E$/, 'count_one_fact_subject'],
  [/^(max|min) A a E, A p x$/, 'rank_instance_of_type_one_fact'],
  [/^max A a E, A p x, A p E$/, 'rank_max_instance_of_type_two_facts'],
  [/^min A a E, A p x, A p E$/, 'rank_min_instance_of_type_two_facts'],
  [/^select E p A$/, 'select_one_fact_subject'],
  [/^select A p E$/, 'select_one_fact_object'],
  [/^select E p A, E p A$/, 'select_two_answers'],
  [/^select E p A, A a E$/, 'select_object_instance_of_type'],
  [/^select A p E, A a E$/, 'select_subject_instance_of_type'],
  [/^select A a E, (A p E, )?A label x filter$/, 'select_subject_instance_of_type_contains_word'],
  [/^select A a E, (A p E, )?A label x starts$/, 'select_subject_instance_of_type_starts_with'],
  [/^select E p A, A p (E|x filter)$/, 'select_two_facts_subject_object'],
  [/^select E p x, x p A$/, 'select_two_facts_left_or_right_subject'],
  [/^select E s x, x v A, x q (E|x filter)$/, 'select_object_using_one_statement_property'],
  [
    /^select E s x, x v (E, x q A|x, x q A filter)$/,
    'select_one_qualifier_value_using_one_statement_property',
  ],
  [/^select E s x, x v A, x q A$/, 'select_one_qualifier_value_and_object_using_one_statement_property'],
  [/^select E s x, x v E, x q A, x q A$/, 'select_two_qualifier_values_using_one_statement_property'],
];

// Any property may be P31, so `p` in an outline also stands for `a`.
const PATTERNS = BY_OUTLINE.map(
  ([{ source }, name]) => [new RegExp(source.replaceAll(' p ', ' [pa] ')), name] as const,
);

const PREDICATES: Record<string, string> = { wdt: 'p', p: 's', ps: 'v', pq: 'q' };

/** Such as "select E p x, x p A": E is an entity, A an answer and x any other variable. */
function outlineOf(query: Query): string {
  const answers = withoutLabelColumns(query).columns.map(({ variable }) => variable.name);
  const has = (name: string): boolean => expressionsOf(query).some((node) => isCall(node, name));
  const end = (term: Term): string =>
    term.kind === 'variable' ? (answers.includes(term.name) ? 'A' : 'x') : 'E';
  const facts = triplesOf(query).map(({ subject, predicate, object }) => {
    const named = { 'wdt:P31': 'a', 'rdfs:label': 'label' }[printPath(predicate)];
    return `${end(subject)} ${named ?? PREDICATES[propertyOf(predicate)?.prefix ?? '']} ${end(object)}`;
  });
  const [order] = query.orderBy;
  const form = order ? (order.descending ? 'max' : 'min') : has('COUNT') ? 'count' : query.form;
  const others = new Set(query.where.flatMap(({ kind }) => (kind === 'triple' ? [] : kind)));
  return [form, facts.join(', '), ...(has('STRSTARTS') ? ['starts'] : others)].join(' ');
}

export function baseTemplateOf(query?: Query): string {
  const outline = query ? outlineOf(query) : '';
  return PATTERNS.find(([pattern]) => pattern.test(outline))?.[1] ?? 'other';
}
