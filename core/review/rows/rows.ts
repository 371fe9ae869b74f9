/** A query as rows that someone who knows no SPARQL can read and change. */
import type { Path, Pattern, Term } from '../../query/tree.ts';
import { resultOf } from './kept.ts';

export interface Qualifier {
  property: string;
  value: Term;
  isAbsent?: true;
}

export interface Fact {
  subject: Term;
  predicate: Path;
  object: Term;
  /** Only a fact with a single property can have any. */
  qualifiers: Qualifier[];
  /** The fact must not hold, or may hold in place of the one before. It then has no qualifiers. */
  mode?: 'not' | 'or';
}

interface Test {
  operator: string;
  /** What is compared: the value itself, its year, its lower-case text or name, or how many each answer has. */
  part?: 'year' | 'text' | 'name' | 'count';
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
  'has more matches than': { operator: '>', part: 'count' },
  'has at least as many matches as': { operator: '>=', part: 'count' },
  'has exactly as many matches as': { operator: '=', part: 'count' },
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
  /** What a `count` works out instead of how many. */
  aggregate?: 'SUM' | 'AVG';
  /** The variables that are listed or counted. */
  answers: string[];
  facts: Fact[];
  filters: Filter[];
  kept?: Pattern[];
  /** `isCounted` ranks each answer by how many values it has for the variable. */
  order?: { variable: string; descending: boolean; isCounted?: boolean };
  limit?: number;
  offset?: number;
}

export const isCounting = ({ test }: Filter): boolean => testOf(test).part === 'count';

export const variablesIn = (facts: Fact[]): string[] =>
  facts
    .flatMap((fact) => [fact.subject, fact.object, ...fact.qualifiers.map(({ value }) => value)])
    .flatMap((term) => (term.kind === 'variable' ? [term.name] : []));

/** The variables that get a value, in reading order. What must be absent gets none. */
export function unknownsOf({ facts, kept = [] }: Pick<Rows, 'facts' | 'kept'>): string[] {
  const held = facts
    .filter(({ mode }) => mode !== 'not')
    .map((fact) => ({ ...fact, qualifiers: fact.qualifiers.filter(({ isAbsent }) => !isAbsent) }));
  return [...new Set([...variablesIn(held), ...kept.flatMap(resultOf)])];
}
