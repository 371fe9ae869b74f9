/** SPARQL results as the cells of a reply. */
import { shortenIri } from '../query/parse.ts';
import { entityIdOf, iri, isDate, isNumber, text } from '../query/tree.ts';
import type { Cell } from '../reply.ts';
import { writeOrdinal } from '../text/ordinals.ts';
import { NO_UNIT } from '../wikidata.ts';
import { formatNumber } from './labels.ts';
import type { Entries } from './labels.ts';

/** A term of the SPARQL 1.1 Query Results JSON Format. */
export interface Binding {
  type: string;
  value: string;
  datatype?: string;
}

export type Solution = Record<string, Binding | undefined>;

/** Where `guardedQuery` puts what a bare value leaves out. */
export const unitVariable = (name: string): string => `${name}_unit`;
export const precisionVariable = (name: string): string => `${name}_precision`;

const PRECISIONS = { 11: 'day', 10: 'month', 9: 'year', 8: 'decade', 7: 'century', 6: 'millennium' } as const;
const MONTH_NAME = new Intl.DateTimeFormat('en', { month: 'long', timeZone: 'UTC' });

export const idOfBinding = (binding: Binding | undefined): string | undefined =>
  binding?.type === 'uri' ? entityIdOf(iri(shortenIri(binding.value))) : undefined;

function dateCell(value: string, wikibasePrecision = 11): Cell {
  const [, year = '', month = '01', day = '01'] = /^(-?\d+)-(\d\d)-(\d\d)/.exec(value) ?? [];
  if (!year) return { type: 'string', value, label: value };
  const precision = PRECISIONS[Math.min(11, wikibasePrecision) as keyof typeof PRECISIONS];
  // RDF counts 1 BCE as year 0, but Wikidata makes that shift only for dates of a year or finer.
  const isBce = Number(year) <= 0;
  const count = isBce ? Number(wikibasePrecision >= 9) - Number(year) : Number(year);
  const monthName = MONTH_NAME.format(Date.UTC(2000, Number(month) - 1));
  const [cut, label] = {
    day: [`${year}-${month}-${day}`, `${Number(day)} ${monthName} ${count}`],
    month: [`${year}-${month}`, `${monthName} ${count}`],
    year: [year, `${count}`],
    decade: [year, `${count - (count % 10)}s`],
    century: [year, `${writeOrdinal(Math.ceil(count / 100))} century`],
    millennium: [year, `${writeOrdinal(Math.ceil(count / 1000))} millennium`],
  }[precision] ?? [year, `about ${formatNumber(`${count}`)}`];
  return {
    type: 'date',
    value: cut!,
    label: `${label}${isBce ? ' BCE' : ''}`,
    ...(precision && { precision }),
  };
}

export const booleanCell = (value: boolean): Cell => ({
  type: 'boolean',
  value: `${value}`,
  label: value ? 'Yes' : 'No',
});

export function cellOf(solution: Solution, name: string, entries: Entries): Cell {
  const binding = solution[name];
  const id = idOfBinding(binding);
  if (id) {
    const { label = id, description, redirect = id } = entries.get(id) ?? {};
    return { type: 'entity', value: redirect, label, ...(description && { description }) };
  }
  // QLever writes `POINT(…)` for Wikidata's `Point(…)`.
  const value = (binding?.value ?? '').replace(/\bPOINT(?=\([-\d])/, 'Point');
  const literal = { ...text(value), datatype: binding?.datatype && shortenIri(binding.datatype) };
  if (literal.datatype === 'xsd:boolean') return booleanCell(value === 'true' || value === '1');
  if (isDate(literal)) {
    const precision = solution[precisionVariable(name)];
    return dateCell(value, precision && Number(precision.value));
  }
  if (!isNumber(literal)) return { type: 'string', value, label: value };
  const cell: Cell = { type: 'number', value: value.replace(/^\+/, ''), label: formatNumber(value) };
  const unitId = idOfBinding(solution[unitVariable(name)]);
  if (!unitId || unitId === NO_UNIT) return cell;
  const unit = { value: unitId, label: entries.get(unitId)?.label ?? unitId };
  return { ...cell, label: `${formatNumber(value, true)} ${unit.label}`, unit };
}

export const idsInSolutions = (solutions: Solution[]): string[] =>
  solutions.flatMap((solution) => Object.values(solution).flatMap((binding) => idOfBinding(binding) ?? []));
