import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { splitOf, withSplits } from '../../core/dataset/splits.ts';
import { cardOf } from '../../core/export/card.ts';
import { decodeQuery, encodeQuery } from '../../core/export/fairseq.ts';
import { manifestOf } from '../../core/export/manifest.ts';
import { rangeOf } from '../../core/export/range.ts';
import { looseKey } from '../../core/query/key.ts';
import { parseQuery } from '../../core/query/parse.ts';
import { printQuery } from '../../core/query/print.ts';
import { deriveTemplate } from '../../core/query/template.ts';
import { iri, select, text, triple, variable } from '../../core/query/tree.ts';
import { queries } from '../query/arbitrary.ts';
import { factOf } from '../review/support.ts';
import { awkwardText, check } from '../support/fast-check.ts';

function expectRoundTrip(query) {
  const line = encodeQuery(printQuery(query));
  expect(line).toMatch(/^[^\s\p{C}]+( [^\s\p{C}]+)*$/u);
  expect(printQuery(decodeQuery(line))).toBe(printQuery(query));
}

describe('the fairseq encoding', () => {
  it.each([
    [
      'ASK { <sbj_1> wdt:P106 wd:Q49757 }',
      'ask where brack_open placeholder_sbj_1 wdt_p106 wd_q49757 brack_close',
    ],
    ['ASK { FILTER(?obj < 1.2) }', 'filter attr_open var_obj math_lt 1_dot_2 attr_close'],
    ["ASK { ?s wdt:P31/wdt:P279* '162.0' }", 'var_s wdt_p31/wdt_p279* apstrph_162_dot_0_apstrph brack_close'],
    ['SELECT ?obj {} ORDER BY DESC(?obj) LIMIT 5', '_obd_ attr_open var_obj attr_close limit 5'],
  ])('writes %s as the thesis does', (sparql, words) => {
    expect(encodeQuery(printQuery(parseQuery(sparql)))).toContain(words);
  });

  it.each([
    'ASK { ?a wdt:P1 ?group_size FILTER(?group_size >= -1.5e+3 && ?a <= "-.5"^^xsd:decimal || ?a != 1.0E2 || !(?X = true)) }',
    'SELECT ?x { ?x rdfs:label "St. John\'s, {NL} _dot_ _apstrph"@en-GB, ""^^xsd:dateTime, "a"^^<http://e.org/?a=1> }',
    'SELECT ?x { ?x (wdt:P31|^wdt:P361)+/wdt:P279?/!(p:P1|<http://e.org/a_b.c#d>) wd:q5 . ?x ?é ?a_x20_ }',
    'SELECT (GROUP_CONCAT(DISTINCT ?x; SEPARATOR=", ") AS ?all) (COUNT(*) AS ?n) { VALUES (?x ?y) { (UNDEF 1) } } GROUP BY ?y HAVING (COUNT(?x) * 2 / 3 - 1 > +1) ORDER BY ASC(?n) DESC(?all) OFFSET 2',
    'SELECT ?x { ?x wdt:P1 <date_2> FILTER NOT EXISTS { ?x a <obj_1> } BIND(xsd:integer(ENCODE_FOR_URI(?x)) AS ?y) FILTER(?y NOT IN (1, -?y)) }',
  ])('loses nothing of %s', (sparql) => expectRoundTrip(parseQuery(sparql)));

  it('loses nothing of any query or template', () =>
    check(
      fc.property(queries, (query) => {
        expectRoundTrip(query);
        expectRoundTrip(deriveTemplate(query).template);
      }),
    ));

  it('loses nothing of any string', () => {
    const likeEscapes = fc.string({
      unit: fc.constantFrom('_', 'x', '20', 'dot', 'sp', '.', ' ', 'apstrph'),
    });
    check(
      fc.property(fc.oneof(awkwardText, likeEscapes), (value) =>
        expectRoundTrip(select([variable('x')], [triple(variable('x'), iri('rdfs:label'), text(value))])),
      ),
      500,
    );
  });
});

describe('splits at import', () => {
  const hashed = (sparql) => splitOf(looseKey(parseQuery(sparql)));
  const validFact = (property) =>
    Array.from({ length: 500 }, (_, at) => factOf(at + 1, property)).find((each) => hashed(each) === 'valid');
  const splitsOf = (...rows) =>
    withSplits(rows.map(([sparql, split]) => ({ queries: [parseQuery(sparql)], split }))).map(
      ({ split }) => split,
    );

  it('keeps a property in train before it gives one to validation', () => {
    const [seen, unseen] = [validFact('P19'), validFact('P20')];
    expect(
      splitsOf([factOf(999), 'train'], [seen], [unseen], [unseen], [factOf(999, 'P20'), 'test']),
    ).toEqual(['train', 'valid', 'train', 'train', 'test']);
  });

  it('puts a wording where a row has put its query', () => {
    expect(splitsOf([factOf(1)], [factOf(1), 'test'], [factOf(2), 'valid'], [factOf(2)])).toEqual([
      'test',
      'test',
      'valid',
      'valid',
    ]);
  });
});

it.each([
  ['bytes=2-4', { offset: 2, length: 3 }],
  ['bytes=7-', { offset: 7, length: 3 }],
  ['bytes=-4', { offset: 6, length: 4 }],
  ['bytes=-40', { offset: 0, length: 10 }],
  [`bytes=9-${'9'.repeat(400)}`, { offset: 9, length: 1 }],
  ['bytes=10-', 'unsatisfiable'],
  ['bytes=-0', 'unsatisfiable'],
  ['bytes=4-2', undefined],
  ['bytes=-', undefined],
  ['bytes=0-1,3-4', undefined],
  ['lines=1-2', undefined],
])('reads the range %# of ten bytes', (header, range) => expect(rangeOf(header, 10)).toEqual(range));

it("keeps a source's name as text in the dataset card", () => {
  const tally = { [JSON.stringify(['source', 'a|b\n<img> [c](d)', 'x"\n---'])]: 1 };
  const card = cardOf(manifestOf(tally, { version: '2027-01-02', previous: null }));
  expect(card).toContain('license: ["other"]');
  expect(card).toContain(String.raw`| a\|b \<img\> \[c\](d) | x" --- | 1 |`);
});
