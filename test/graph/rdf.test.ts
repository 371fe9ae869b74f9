import fc from 'fast-check';
import { parse, Store, type Term } from 'oxigraph';
import { describe, expect, it } from 'vitest';
import type { DataValue, Statement } from '../../core/dump/entity.ts';
import { parseEntities } from '../../core/dump/parse.ts';
import { countBrokenValues, entityTriples } from '../../core/dump/rdf.ts';
import { simpleValue } from '../../core/dump/values.ts';
import { PREFIXES, UNKNOWN_VALUE_PREFIX } from '../../core/wikidata.ts';
import { amount, date, entity, link, QUICK, snak, statement } from './fixtures.ts';

const format = 'application/n-triples';
const prologue = Object.entries(PREFIXES).map(([name, iri]) => `PREFIX ${name}: <${iri}>\n`);
const text = (value: string): DataValue => ({ type: 'string', value });

/** Gives the values of `?x` in a pattern, over Q1 with these statements. */
function graphOf(...statements: Statement[]) {
  const store = new Store();
  store.load(entityTriples(entity('Q1', 'one', ...statements)).join(''), { format });
  return (pattern: string) =>
    (store.query(`${prologue.join('')} SELECT ?x { ${pattern} }`) as Map<string, Term>[])
      .map((row) => row.get('x')!.value.replace(PREFIXES.wd, ''))
      .sort();
}

describe('the reduced RDF', () => {
  it('has no statement node for a plain fact', () => {
    const plain = [snak('P1', link('Q2')), snak('P2', amount('+3')), snak('P3', date('+1889-04-07', 11))];
    expect(graphOf(...plain.map((each) => statement(each)))('?s ?p ?x')).toEqual([
      '1889-04-07T00:00:00Z',
      '3',
      'Q2',
      'one',
    ]);
  });

  it('makes only the best rank truthy, and keeps the others as statements', () => {
    const values = graphOf(
      statement(snak('P1', link('Q2')), 'preferred'),
      statement(snak('P1', link('Q3'))),
      statement(snak('P2', link('Q4')), 'deprecated'),
    );
    expect(values('wd:Q1 wdt:P1|wdt:P2 ?x')).toEqual(['Q2']);
    expect(values('[] a wikibase:BestRank; ps:P1|ps:P2 ?x')).toEqual(['Q2']);
    expect(values('wd:Q1 p:P1 [ wikibase:rank wikibase:NormalRank; ps:P1 ?x ]')).toEqual(['Q3']);
    expect(values('wd:Q1 p:P2 [ wikibase:rank wikibase:DeprecatedRank; ps:P2 ?x ]')).toEqual(['Q4']);
  });

  it('keeps qualifiers and the precision of dates', () => {
    const values = graphOf(
      statement(snak('P1', link('Q2')), 'normal', snak('P580', date('+1945-11-00', 10))),
      statement(snak('P2', date('+1922-00-00', 9))),
    );
    expect(values('wd:Q1 p:P1/pq:P580 ?x')).toEqual(['1945-11-01T00:00:00Z']);
    expect(values('wd:Q1 p:P1/pqv:P580/wikibase:timePrecision ?x')).toEqual(['10']);
    expect(values('wd:Q1 p:P2/psv:P2/wikibase:timePrecision ?x')).toEqual(['9']);
  });

  it.each([
    ['+1.1', 'Q828224', ['1100', 'Q11573']],
    ['-0.5', 'Q3710', ['-0.1524', 'Q11573']],
    ['+2', 'Q712226', ['2000000', 'Q25343']],
    ['+5', 'Q41803', ['0.005', 'Q11570']],
    ['+90', 'Q7727', ['5400', 'Q11574']],
    ['+7', 'Q4917', []],
  ])('keeps the unit of %s %s and normalises it to %j', (value, unit, normalized) => {
    const values = graphOf(statement(snak('P1', amount(value, unit))));
    expect(values('wd:Q1 p:P1/psv:P1/wikibase:quantityUnit ?x')).toEqual([unit]);
    expect(values('wd:Q1 p:P1/psn:P1 [ ?p ?x ]')).toEqual(normalized);
  });

  it('writes an unknown value as one IRI, and no value as a class', () => {
    const values = graphOf(
      statement(snak('P1', 'somevalue'), 'preferred', snak('P3', 'somevalue')),
      statement(snak('P2', 'novalue')),
    );
    expect(values('wd:Q1 wdt:P1 ?x; p:P1/ps:P1 ?x')).toEqual([expect.stringContaining(UNKNOWN_VALUE_PREFIX)]);
    expect(values('?s ps:P1 ?x; pq:P3 ?x')).toEqual([]);
    expect(values('?x a wdno:P2')).toEqual(['Q1']);
  });

  it.each<[DataValue, string | undefined, string]>([
    [
      { type: 'wikibase-entityid', value: { 'entity-type': 'item', 'numeric-id': 5 } },
      undefined,
      '/entity/Q5>',
    ],
    [text('Río (1).jpg'), 'commonsMedia', '/wiki/Special:FilePath/R%C3%ADo%20%281%29.jpg>'],
    [text('Data:A b.map'), 'geo-shape', '/data/main/Data:A_b.map>'],
    [text('https://example.org/a b|c'), 'url', '<https://example.org/a%20b%7Cc>'],
    [
      { type: 'globecoordinate', value: { latitude: 1 / 3, longitude: -70 } },
      undefined,
      '"Point(-70 0.33333333333333)"',
    ],
  ])('writes %j as Wikidata does', (value, datatype, expected) => {
    expect(simpleValue(snak('P1', value, datatype))).toContain(expected);
  });

  it('leaves out a malformed value, and counts it', () => {
    const [parsed] = parseEntities(
      entity('Q1', 'one', statement(snak('P1', amount('many'))), statement(snak('P2', link('Q2> .')))),
    );
    expect(entityTriples(parsed!)).toHaveLength(1);
    expect(countBrokenValues(parsed!)).toBe(2);
  });

  it('lets no text out of its literal or IRI', () => {
    const awkward = fc.constantFrom(...'"\\<> .\n\r\0{}^@', '\ud800', 'http://', '\\u0022');
    const anyText = fc.string({ unit: fc.oneof(awkward, fc.string({ unit: 'binary', maxLength: 1 })) });
    const property = fc.property(anyText, (value) => {
      const snaks = [
        ...['string', 'url', 'commonsMedia', 'geo-shape'].map((datatype) =>
          snak('P1', text(value), datatype),
        ),
        snak('P2', link(value)),
        snak('P3', amount('+1', value)),
        snak('P4', date(value, 9)),
        snak('P5', { type: 'monolingualtext', value: { text: value, language: value } }),
        snak('P6', { type: 'globecoordinate', value: { latitude: 0, longitude: 0, globe: value } }),
      ];
      const statements = [{ ...statement(snak('P7', 'somevalue'), 'normal', ...snaks), id: value }];
      const lines = entityTriples(parseEntities(entity('Q1', value, ...statements))[0]!);
      const triples = parse(lines.join(''), { format, lenient: true });
      expect(triples).toHaveLength(lines.length);
      expect(triples[0]!.object.value).toBe(value.toWellFormed());
    });
    fc.assert(property, QUICK);
  });
});
