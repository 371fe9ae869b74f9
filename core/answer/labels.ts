import { printTerm } from '../query/print.ts';
import { termsOf } from '../query/rewrite.ts';
import { entityIdOf, isDate, isIri, isNumber, propertyOf } from '../query/tree.ts';
import type { Path, Query, Term } from '../query/tree.ts';

export interface Entry {
  label: string;
  description: string | null;
  /** Wikidata's datatype, for a property. */
  datatype: string | null;
  /** The entity that this one was merged into. Queries do not follow it by themselves. */
  redirect?: string;
}

/** What the lexicon knows of some ids. An id that it lacks is shown as it is. */
export type Entries = ReadonlyMap<string, Entry>;

export const idsIn = (query: Query): string[] =>
  termsOf(query).flatMap(({ term }) => entityIdOf(term) ?? propertyOf(term)?.id ?? []);

const numberFormat = (useGrouping: boolean) =>
  new Intl.NumberFormat('en', { maximumFractionDigits: 20, useGrouping });
const [GROUPED, UNGROUPED] = [numberFormat(true), numberFormat(false)];

/** Four digits may be a year, so they get no comma unless they are a measure. */
export function formatNumber(value: string, isMeasure = false): string {
  const size = Math.abs(Number(value));
  if (size >= 1e21 || (size > 0 && size < 1e-6)) return Number(value).toExponential();
  // Given as text, the digits are kept exactly.
  return (isMeasure || size >= 10_000 ? GROUPED : UNGROUPED).format(value as `${number}`);
}

export function termLabel(term: Term, entries: Entries): string {
  if (term.kind === 'literal') {
    if (isNumber(term)) return formatNumber(term.value);
    return isDate(term) ? term.value.replace(/T.*/, '') : `“${term.value}”`;
  }
  const id = entityIdOf(term) ?? propertyOf(term)?.id;
  return id ? (entries.get(id)?.label ?? id) : printTerm(term);
}

export function isClassPath(path: Path): boolean {
  return (
    isIri(path, 'wdt:P31') ||
    (path.kind === 'path' && path.operator === '/' && isIri(path.items[0]!, 'wdt:P31'))
  );
}

export function pathLabel(path: Path, entries: Entries): string {
  if (isIri(path, 'rdfs:label')) return 'name';
  if (isIri(path, 'schema:description')) return 'description';
  if (isClassPath(path)) return 'instance of';
  if (path.kind !== 'path') return termLabel(path, entries);
  const steps = path.items.filter((item) => item.kind !== 'iri' || !item.name.startsWith('wikibase:'));
  const labels = [...new Set(steps.map((item) => pathLabel(item, entries)))];
  if (path.operator === '/') return labels.reverse().join(' of ');
  if (path.operator === '|') return labels.join(' or ');
  return `${{ '^': 'reverse of ', '!': 'anything but ' }[path.operator as string] ?? ''}${labels[0]}`;
}
