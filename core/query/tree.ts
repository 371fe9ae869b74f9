/** The typed tree of a SELECT or ASK query. A template is a query that holds slots. */
import { isEntityId } from '../wikidata.ts';

export interface Variable {
  kind: 'variable';
  name: string;
}

/** `name` is prefixed (`wd:Q42`) where a well-known prefix fits, and `<whole>` otherwise. */
export interface Iri {
  kind: 'iri';
  name: string;
}

export interface Literal {
  kind: 'literal';
  value: string;
  datatype?: string;
  language?: string;
}

/** `name` includes its brackets: `<sbj_1>`. */
export interface Slot {
  kind: 'slot';
  name: string;
}

export type Term = Variable | Iri | Literal | Slot;

/** An operator, a function or an aggregate. Built-in names are upper-case. */
export interface Call {
  kind: 'call';
  name: string;
  args: Expression[];
  distinct?: true;
  separator?: string;
}

export type Expression = Term | Call | { kind: 'exists'; negated: boolean; patterns: Pattern[] };

export type Path = Term | { kind: 'path'; operator: '/' | '|' | '^' | '!' | '*' | '+' | '?'; items: Path[] };

export interface Triple {
  kind: 'triple';
  subject: Term;
  predicate: Path;
  object: Term;
}

export type Pattern =
  | Triple
  | { kind: 'filter'; expression: Expression }
  | { kind: 'bind'; expression: Expression; variable: Variable }
  | { kind: 'group' | 'optional' | 'minus'; patterns: Pattern[] }
  | { kind: 'service'; endpoint: Term; patterns: Pattern[] }
  | { kind: 'union'; branches: Pattern[][] }
  | { kind: 'values'; variables: Variable[]; rows: (Term | null)[][] }
  | { kind: 'subquery'; query: Query };

export interface Column {
  variable: Variable;
  expression?: Expression;
}

export interface Query {
  form: 'select' | 'ask';
  distinct: boolean;
  columns: Column[];
  where: Pattern[];
  groupBy: Expression[];
  having: Expression[];
  orderBy: { expression: Expression; descending: boolean }[];
  limit?: number;
  offset?: number;
}

export const variable = (name: string): Variable => ({ kind: 'variable', name });
export const iri = (name: string): Iri => ({ kind: 'iri', name });
export const entity = (id: string): Iri => iri(`wd:${id}`);
export const text = (value: string): Literal => ({ kind: 'literal', value });
export const call = (name: string, ...args: Expression[]): Call => ({ kind: 'call', name, args });
export const filter = (expression: Expression): Pattern => ({ kind: 'filter', expression });
export const exists = (patterns: Pattern[], negated = false): Expression => ({
  kind: 'exists',
  negated,
  patterns,
});
export const bind = (expression: Expression, result: Variable): Pattern => ({
  kind: 'bind',
  expression,
  variable: result,
});

export function triple(subject: Term, predicate: Path, object: Term): Triple {
  return { kind: 'triple', subject, predicate, object };
}

export function select(variables: Variable[], where: Pattern[]): Query {
  const columns = variables.map((selected) => ({ variable: selected }));
  return { form: 'select', distinct: true, columns, where, groupBy: [], having: [], orderBy: [] };
}

export const ask = (where: Pattern[]): Query => ({ ...select([], where), form: 'ask', distinct: false });

/** The datatype that SPARQL gives a bare number, or nothing if `value` is not one. */
export function bareNumberType(value: string): string | undefined {
  if (/^[-+]?\d+$/.test(value)) return 'xsd:integer';
  if (/^[-+]?\d*\.\d+$/.test(value)) return 'xsd:decimal';
  return /^[-+]?(\d+\.?\d*|\.\d+)e[-+]?\d+$/i.test(value) ? 'xsd:double' : undefined;
}

export const number = (value: string): Literal => ({ ...text(value), datatype: bareNumberType(value) });

export const isNumber = ({ datatype }: Literal): boolean =>
  /^xsd:(integer|int|long|decimal|double|float)$/.test(datatype ?? '');

export const isDate = ({ datatype }: Literal): boolean => /^xsd:date(Time)?$/.test(datatype ?? '');

export function entityIdOf(node: Path | Expression): string | undefined {
  const id = node.kind === 'iri' && node.name.startsWith('wd:') ? node.name.slice(3) : '';
  return isEntityId(id) ? id : undefined;
}

export function propertyOf(node: Path): { prefix: string; id: string } | undefined {
  const match = node.kind === 'iri' ? /^(wdt|wdno|p|p[sq][vn]?):(P\d+)$/.exec(node.name) : null;
  return match ? { prefix: match[1]!, id: match[2]! } : undefined;
}

export function isCall<Name extends string>(
  node: Expression | undefined,
  ...names: Name[]
): node is Call & { name: Name } {
  return node?.kind === 'call' && names.includes(node.name as Name);
}

export const isComparison = (node: Expression): node is Call & { name: '<' | '>' | '<=' | '>=' | '=' } =>
  isCall(node, '<', '>', '<=', '>=', '=');

/** What a MINUS or a FILTER NOT EXISTS rules out. */
export function negatedIn(node: Pattern): Pattern[] | undefined {
  if (node.kind === 'minus') return node.patterns;
  const test = node.kind === 'filter' ? node.expression : undefined;
  return test?.kind === 'exists' && test.negated ? test.patterns : undefined;
}

export const isIri = (node: Path | Expression, name: string): boolean =>
  node.kind === 'iri' && node.name === name;

export const isVariable = (node: Path | Expression | undefined, name: string): boolean =>
  node?.kind === 'variable' && node.name === name;
