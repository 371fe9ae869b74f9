import { expect, test } from 'vitest';
import { cellOf } from '../../core/answer/cells.ts';
import { describeQuery } from '../../core/answer/describe.ts';
import { parseQuery } from '../../core/query/parse.ts';
import { PREFIXES } from '../../core/wikidata.ts';

const LABELS = {
  Q1: 'Chile',
  Q2: 'Peru',
  Q3: 'country',
  Q4: 'metre',
  P1: 'capital',
  P2: 'area',
  P3: 'shares border with',
  P4: 'point in time',
};
const entries = new Map(Object.entries(LABELS).map(([id, label]) => [id, { label }]));

test.each([
  ['SELECT ?a { wd:Q1 wdt:P1 ?x . ?x wdt:P2 ?a }', 'area of capital of Chile'],
  ['ASK { wd:Q1 wdt:P3 wd:Q2 }', 'whether Chile shares border with Peru'],
  ['ASK { wd:Q1 wdt:P2 ?x FILTER(?x > 1200000) }', 'whether area of Chile is more than 1,200,000'],
  ['SELECT (COUNT(?x) AS ?n) { wd:Q1 wdt:P3 ?x }', 'number of: what Chile shares border with'],
  [
    'SELECT ?a { ?a wdt:P31 wd:Q3 . ?a wdt:P2 ?x . ?a wdt:P3 wd:Q1 } ORDER BY DESC(?x) LIMIT 1',
    'country that shares border with Chile, with the highest area',
  ],
  [
    'SELECT ?a { wd:Q1 p:P2 ?s . ?s ps:P2 ?a . ?s pq:P4 ?x FILTER(YEAR(?x) = 1990) }',
    'area of Chile where point in time is in 1990',
  ],
  [
    'SELECT ?a ?b { ?a wdt:P31 wd:Q3 . ?a wdt:P2 ?b } ORDER BY DESC(?b)',
    'country by area, highest first, and its area',
  ],
  ['SELECT ?a ?b { wd:Q1 p:P1 ?s . ?s ps:P1 ?a . ?s pq:P4 ?b }', 'capital of Chile, and its point in time'],
  [
    'SELECT ?a { wd:Q1 p:P3 ?s . ?s ps:P3 wd:Q2 . ?s pq:P4 ?a }',
    'point in time of “Chile shares border with Peru”',
  ],
  [
    'SELECT ?a { ?a wdt:P31 wd:Q3 MINUS { ?a wdt:P3 wd:Q1 } }',
    'country that does not share border with Chile',
  ],
  [
    'SELECT ?a { ?a wdt:P31 wd:Q3 MINUS { ?a wdt:P3 ?b . ?b wdt:P3 wd:Q1 } }',
    'country, where MINUS { ?a shares border with ?b . ?b shares border with Chile }',
  ],
])('%s', (sparql, reading) => expect(describeQuery(parseQuery(sparql), entries)).toBe(reading));

const typed = (value, type) => ({ type: 'literal', value: `${value}`, datatype: PREFIXES.xsd + type });

test.each([
  ['1889-04-07', 11, '1889-04-07', '7 April 1889'],
  ['1889-04-01', 10, '1889-04', 'April 1889'],
  ['1889-01-01', 9, '1889', '1889'],
  ['1880-01-01', 8, '1880', '1880s'],
  ['1900-01-01', 7, '1900', '19th century'],
  ['-0043-03-13', 11, '-0043-03-13', '13 March 44 BCE'],
  ['0000-01-01', 9, '0000', '1 BCE'],
  ['-0500-01-01', 7, '-0500', '5th century BCE'],
  ['-13798000000-01-01', 3, '-13798000000', 'about 13,798,000,000 BCE'],
])('the date %s at precision %i', (day, precision, value, label) => {
  const solution = { a: typed(`${day}T00:00:00Z`, 'dateTime'), a_precision: typed(precision, 'integer') };
  expect(cellOf(solution, 'a', entries)).toMatchObject({ type: 'date', value, label });
});

test('a quantity carries its unit, and keeps every digit', () => {
  const inUnit = (value, id) =>
    cellOf({ a: typed(value, 'decimal'), a_unit: { type: 'uri', value: PREFIXES.wd + id } }, 'a', entries);
  expect(inUnit('+8848.86', 'Q4')).toEqual({
    type: 'number',
    value: '8848.86',
    label: '8,848.86 metre',
    unit: { value: 'Q4', label: 'metre' },
  });
  expect(inUnit('12345678901234567891', 'Q199').label).toBe('12,345,678,901,234,567,891');
});
