/** The changes that rows allow. Each leaves rows that make a whole query. */
import { isClassPath } from '../../answer/labels.ts';
import { slotKind } from '../../query/template.ts';
import { iri, propertyOf, variable } from '../../query/tree.ts';
import type { Term, Variable } from '../../query/tree.ts';
import { emptySlot } from './draft.ts';
import { stillKept } from './kept.ts';
import { comparesText, isCounting, testOf, unknownsOf, variablesIn } from './rows.ts';
import type { Fact, Filter, Rows, TestName } from './rows.ts';

/** Where a term stands. */
export type Place =
  { fact: number; part: 'subject' | 'object' } | { fact: number; qualifier: number } | { filter: number };

export function newUnknown(rows: Rows): Variable {
  const taken = [...unknownsOf(rows), ...variablesIn(rows.facts)];
  let number = 1;
  while (taken.includes(`new_${number}`)) number++;
  return variable(`new_${number}`);
}

/** A fact with qualifiers is neither denied nor part of a choice. */
export function canBe(mode: 'not' | 'or', facts: Fact[], index: number): boolean {
  const before = facts[index - 1];
  const canFollow = before?.qualifiers.length === 0 && before.mode !== 'not';
  return facts[index]!.qualifiers.length === 0 && (mode === 'not' || canFollow);
}

/** Drops whatever is about an unknown that has gone, and finds something to answer with. */
function settled(rows: Rows): Rows {
  const facts = rows.facts.map((fact, index) =>
    fact.mode && !canBe(fact.mode, rows.facts, index) ? { ...fact, mode: undefined } : fact,
  );
  const kept = stillKept(rows.kept ?? [], unknownsOf({ facts }));
  const unknowns = unknownsOf({ facts, kept });
  const form = unknowns.length === 0 ? 'ask' : rows.form;
  const chosen = [...new Set(rows.answers)].filter((name) => unknowns.includes(name));
  const answers = (chosen.length > 0 ? chosen : unknowns.slice(-1)).slice(
    0,
    { ask: 0, count: 1, list: undefined }[form],
  );
  const filters = rows.filters.filter(
    (row) =>
      unknowns.includes(row.variable) &&
      (row.value.kind !== 'variable' || unknowns.includes(row.value.name)) &&
      (form === 'list' || !isCounting(row)),
  );
  const keepsOrder = form === 'list' && (!rows.order || unknowns.includes(rows.order.variable));
  return { ...(keepsOrder && rows), form, aggregate: rows.aggregate, answers, facts, filters, kept };
}

const withFact = (rows: Rows, index: number, change: (fact: Fact) => Partial<Fact>): Rows =>
  settled({
    ...rows,
    facts: rows.facts.with(index, { ...rows.facts[index]!, ...change(rows.facts[index]!) }),
  });

export const flip = (rows: Rows, index: number): Rows =>
  withFact(rows, index, ({ subject, object }) => ({ subject: object, object: subject }));

export const setProperty = (rows: Rows, index: number, id: string): Rows =>
  withFact(rows, index, () => ({ predicate: iri(`wdt:${id}`) }));

export const setMode = (rows: Rows, index: number, mode: Fact['mode']): Rows =>
  withFact(rows, index, () => ({ mode }));

export const canWiden = ({ predicate, qualifiers }: Fact): boolean =>
  isClassPath(predicate) && qualifiers.length === 0;

/** Whether "instance of" also takes instances of subclasses. */
export const setSubclasses = (rows: Rows, index: number, included: boolean): Rows =>
  withFact(rows, index, () => ({
    predicate: included
      ? {
          kind: 'path',
          operator: '/',
          items: [iri('wdt:P31'), { kind: 'path', operator: '*', items: [iri('wdt:P279')] }],
        }
      : iri('wdt:P31'),
  }));

/** The new fact is about the answer. The first fact asks for one instead. */
export function addFact(rows: Rows, id: string, firstSubject: Term): Rows {
  const [about = unknownsOf(rows)[0]] = rows.answers;
  const subject = about ? variable(about) : (rows.facts[0]?.subject ?? firstSubject);
  const fact = { subject, predicate: iri(`wdt:${id}`), object: newUnknown(rows), qualifiers: [] };
  return settled({ ...rows, form: rows.facts.length > 0 ? rows.form : 'list', facts: [...rows.facts, fact] });
}

export const removeFact = (rows: Rows, index: number): Rows =>
  settled({ ...rows, facts: rows.facts.toSpliced(index, 1) });

export const canQualify = ({ predicate, mode }: Fact): boolean =>
  !mode && propertyOf(predicate)?.prefix === 'wdt';

/** An index past the last qualifier adds one. */
export const setQualifier = (rows: Rows, index: number, at: number, property: string): Rows =>
  withFact(rows, index, ({ qualifiers }) => ({
    qualifiers: qualifiers.toSpliced(at, 1, {
      ...qualifiers[at],
      property,
      value: qualifiers[at]?.value ?? newUnknown(rows),
    }),
  }));

export const setAbsent = (rows: Rows, index: number, at: number, isAbsent: boolean): Rows =>
  withFact(rows, index, ({ qualifiers }) => ({
    qualifiers: qualifiers.with(at, { ...qualifiers[at]!, isAbsent: isAbsent || undefined }),
  }));

export const removeKept = (rows: Rows, index: number): Rows =>
  settled({ ...rows, kept: rows.kept?.toSpliced(index, 1) });

export const removeQualifier = (rows: Rows, index: number, at: number): Rows =>
  withFact(rows, index, ({ qualifiers }) => ({ qualifiers: qualifiers.toSpliced(at, 1) }));

/** An index past the last filter adds one. */
export const setFilter = (rows: Rows, index: number, filter: Filter): Rows =>
  settled({ ...rows, filters: rows.filters.toSpliced(index, 1, filter) });

/** A value that the new test cannot compare is cleared. */
export function setTest(rows: Rows, index: number, test: TestName): Rows {
  const filter = rows.filters[index]!;
  const kind = comparesText(test) ? 'string' : 'number';
  const isKind = filter.value.kind === 'slot' && slotKind(filter.value.name) === kind;
  const fits = isKind || (!comparesText(filter.test) && !comparesText(test) && !testOf(test).part);
  return setFilter(rows, index, { ...filter, test, value: fits ? filter.value : emptySlot(kind) });
}

export const removeFilter = (rows: Rows, index: number): Rows => ({
  ...rows,
  filters: rows.filters.toSpliced(index, 1),
});

export function setTerm(rows: Rows, place: Place, term: Term): Rows {
  if ('filter' in place)
    return setFilter(rows, place.filter, { ...rows.filters[place.filter]!, value: term });
  return withFact(rows, place.fact, ({ qualifiers }) =>
    'part' in place
      ? { [place.part]: term }
      : { qualifiers: qualifiers.with(place.qualifier, { ...qualifiers[place.qualifier]!, value: term }) },
  );
}

export const setAnswers = (rows: Rows, answers: string[]): Rows =>
  settled({ ...rows, answers, form: rows.form === 'ask' ? 'list' : rows.form });

/** A yes-or-no question with no unknown gets one in place of its last value. */
export function setForm(rows: Rows, form: Rows['form']): Rows {
  const needsUnknown = form !== 'ask' && rows.facts.length > 0 && unknownsOf(rows).length === 0;
  const open = needsUnknown
    ? setTerm(rows, { fact: rows.facts.length - 1, part: 'object' }, newUnknown(rows))
    : rows;
  return settled({ ...open, form });
}

export const setOrder = (rows: Rows, order: Rows['order']): Rows =>
  settled({
    ...rows,
    order,
    limit: order && (rows.order ? rows.limit : 1),
    offset: order && rows.offset,
  });
