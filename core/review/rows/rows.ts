/** A query as rows that someone who knows no SPARQL can read and change. */
import type { Path, Term } from '../../query/tree.ts';

export interface Qualifier {
  property: string;
  value: Term;
}

export interface Fact {
  subject: Term;
  predicate: Path;
  object: Term;
  /** Only a fact with a single property can have any. */
  qualifiers: Qualifier[];
}

interface Test {
  operator: string;
  /** What is compared: the value itself, its year, its lower-case text or its lower-case name. */
  part?: 'year' | 'text' | 'name';
}

export const TESTS = {
  'is more than': { operator: '>' },
  'is less than': { operator: '<' },
  'is at least': { operator: '>=' },
  'is at most': { operator: '<=' },
  is: { operator: '=' },
  'is not': { operator: '!=' },
  'is in the year': { operator: '=', part: 'year' },
  'is after the year': { operator: '>', part: 'year' },
  'is before the year': { operator: '<', part: 'year' },
  'is in or after the year': { operator: '>=', part: 'year' },
  'is in or before the year': { operator: '<=', part: 'year' },
  'has a name that contains': { operator: 'CONTAINS', part: 'name' },
  'has a name that starts with': { operator: 'STRSTARTS', part: 'name' },
  'is a text that contains': { operator: 'CONTAINS' },
  'contains, in any case,': { operator: 'CONTAINS', part: 'text' },
} satisfies Record<string, Test>;

export type TestName = keyof typeof TESTS;
export const TEST_NAMES = Object.keys(TESTS) as TestName[];
export const testOf = (name: TestName): Test => TESTS[name];

export const comparesText = (name: TestName): boolean =>
  ['CONTAINS', 'STRSTARTS'].includes(TESTS[name].operator);

export interface Filter {
  variable: string;
  test: TestName;
  value: Term;
}

export interface Rows {
  form: 'list' | 'count' | 'ask';
  /** The variables that are listed or counted. */
  answers: string[];
  facts: Fact[];
  filters: Filter[];
  order?: { variable: string; descending: boolean };
  limit?: number;
  offset?: number;
}

/** The variables of the facts, in reading order. */
export function unknownsOf({ facts }: Rows): string[] {
  const terms = facts.flatMap((fact) => [fact.subject, fact.object, ...fact.qualifiers.map((q) => q.value)]);
  return [...new Set(terms.flatMap((term) => (term.kind === 'variable' ? [term.name] : [])))];
}
