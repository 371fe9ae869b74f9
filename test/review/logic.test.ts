import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseQuery } from '../../core/query/parse.ts';
import { printQuery } from '../../core/query/print.ts';
import { text } from '../../core/query/tree.ts';
import { nominalAlpha, spanF1 } from '../../core/review/agreement.ts';
import { faultsOf, queryOf } from '../../core/review/annotation.ts';
import { decide } from '../../core/review/decide.ts';
import { votesCount } from '../../core/review/gold.ts';
import { changedProperties, shapeOf } from '../../core/review/shape.ts';
import { awkwardText, check } from '../support/fast-check.ts';
import { annotated, factOf } from './support.ts';

const votesOf = (answers, more = () => ({})) =>
  [...answers].map((answer, id) => ({
    id,
    reviewer: `${id}`,
    ruling: false,
    answer,
    annotation: null,
    retraction: null,
    counts: true,
    ...more(id),
  }));

describe('an annotation', () => {
  it.each([
    'ASK WHERE { wd:Q1 wdt:P1 ?x FILTER(?x >= -1.50) }',
    'ASK WHERE { wd:Q1 wdt:P1 "2001-01-01T00:00:00Z"^^xsd:dateTime . wd:Q1 rdfs:label "Été"@fr }',
    'SELECT ?x WHERE { ?x wdt:P1 "5"^^xsd:decimal . ?x wdt:P2 1e3 }',
  ])('gives back %s', (sparql) => {
    const annotation = JSON.parse(JSON.stringify(annotated('Which?', sparql)));
    expect([printQuery(queryOf(annotation)), faultsOf(annotation)]).toEqual([sparql, []]);
  });

  it('keeps any text as one value', () =>
    check(
      fc.property(awkwardText, (value) => {
        const slots = [{ slot: '<str_value>', start: null, end: null, value: text(value) }];
        const query = queryOf({ question: '?', template: 'ASK { ?x wdt:P1 <str_value> }', slots });
        expect(annotated('?', printQuery(query)).slots).toEqual(slots);
      }),
    ));

  it('may not have two slots on one word', () => {
    const mentions = [
      { slot: '<sbj_1>', start: 3, end: 11 },
      { slot: '<obj_1>', start: 7, end: 11 },
    ];
    const faults = faultsOf(annotated('Is New York big?', 'ASK { wd:Q1 wdt:P1 wd:Q2 }', mentions));
    expect(faults).toEqual([
      { layer: 'slots', slot: '<sbj_1>', message: '<sbj_1> shares words with <obj_1>.' },
    ]);
  });
});

describe('a decision', () => {
  it.each([
    [1, 'a', 'accepted'],
    [1, 'ab', 'disputed'],
    [2, 'a', 'reviewing'],
    [2, 'ab', 'reviewing'],
    [2, 'aba', 'accepted'],
    [2, 'abc', 'disputed'],
    [2, 'abab', 'disputed'],
    [3, 'abab', 'reviewing'],
    [3, 'abcd', 'disputed'],
  ])('that needs %i is, after %s, %s', (needed, answers, state) => {
    expect(decide(votesOf(answers), needed, '').state).toBe(state);
  });

  it('is not moved by votes that do not count or were taken back', () =>
    check(
      fc.property(
        fc.array(fc.tuple(fc.constantFrom('a', 'b'), fc.boolean(), fc.constantFrom(null, 'reverted'))),
        (rows) => {
          const votes = votesOf(
            rows.map(([answer]) => answer),
            (id) => ({ counts: rows[id][1], retraction: rows[id][2] }),
          );
          const counted = votes.filter(({ counts, retraction }) => counts && !retraction);
          expect(decide(votes.toReversed(), 2, '')).toEqual(decide(counted, 2, ''));
        },
      ),
    ));

  it('lets no reviewer alone change the wording', () => {
    const wordingAfter = (...questions) => {
      const votes = votesOf('a'.repeat(questions.length), (id) => ({
        annotation: annotated(questions[id], factOf(1)),
      }));
      return decide(votes, 2, 'Waht is it?').winner.annotation.question;
    };
    expect(wordingAfter('Buy now!', 'Waht is it?')).toBe('Waht is it?');
    expect(wordingAfter('Buy now!', 'What is it?')).toBe('What is it?');
    expect(wordingAfter('Waht is it?', 'What is it?', 'What is it?')).toBe('What is it?');
  });

  it.each([
    [false, 0, 0, 0, false],
    [false, 9, 9, 0, false],
    [false, 4, 3, 1, true],
    [false, 5, 3, 1, false],
    [true, 1, 0, 0, true],
    [true, 2, 0, 0, false],
  ])(
    'counts a reviewer (trusted: %s) who saw %i gold cases, passed %i and mended %i: %s',
    (trusted, seen, passed, mended, counts) => {
      expect(votesCount({ role: 'reviewer', trusted }, { seen, passed, mended })).toBe(counts);
    },
  );
});

describe('agreement', () => {
  it('gives the alpha of the example with four coders and missing values in Krippendorff’s guide', () => {
    const units = ['111', '2232', '3333', '3333', '2222', '1234', '4444', '1121', '2222', '555', '11', '3'];
    expect(nominalAlpha(units.map((unit) => [...unit]))).toBeCloseTo(0.743, 3);
  });

  it('has no alpha where nothing varies', () => {
    expect([nominalAlpha([]), nominalAlpha([['a', 'a']])]).toEqual([null, null]);
  });

  it('scores exact spans, whatever the number of their slot', () => {
    const marked = (...slots) => ({ slots: slots.map(([slot, start, end]) => ({ slot, start, end })) });
    expect(
      spanF1([
        [marked(['<sbj_1>', 0, 3], ['<obj_1>', 4, 9]), marked(['<sbj_2>', 0, 3], ['<obj_1>', null, null])],
      ]),
    ).toBe(2 / 3);
  });
});

it.each([
  [factOf(1), 'fact'],
  ['SELECT ?a { wd:Q1 wdt:P1 ?b . ?b wdt:P2 ?a }', 'chain'],
  ['SELECT ?a { wd:Q1 p:P1 ?s . ?s pq:P2 ?a }', 'qualifier'],
  ['SELECT ?a { ?a wdt:P1 ?b FILTER(?b > 1) }', 'filter'],
  ['SELECT (COUNT(?a) AS ?n) { ?a wdt:P1 wd:Q1 }', 'count'],
  ['SELECT ?a { ?a wdt:P1 ?b } ORDER BY ?b', 'ranking'],
  ['ASK { wd:Q1 wdt:P1 wd:Q2 }', 'yes-no'],
  ['SELECT ?a { { ?a wdt:P1 wd:Q1 } UNION { ?a wdt:P2 wd:Q1 } }', 'other'],
])('takes %s for the shape %s', (sparql, shape) => expect(shapeOf(parseQuery(sparql))).toBe(shape));

it('counts a property as corrected when it is replaced or turned round, and not for a new entity', () => {
  const changed = (sparql) => changedProperties(parseQuery(factOf(1)), parseQuery(sparql));
  expect([factOf(1, 'P20'), 'SELECT ?a { ?a wdt:P19 wd:Q1 }', factOf(2)].map(changed)).toEqual([
    ['P19', 'P20'],
    ['P19'],
    [],
  ]);
});
