import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { strictKey } from '../../core/query/key.ts';
import { parseQuery } from '../../core/query/parse.ts';
import { printQuery, printTerm } from '../../core/query/print.ts';
import { deriveTemplate, slotsOf } from '../../core/query/template.ts';
import { entity, number, select, variable } from '../../core/query/tree.ts';
import {
  emptySlot,
  filledQuery,
  withQuery,
  withQuestion,
  withSpan,
  withValue,
} from '../../core/review/rows/draft.ts';
import * as edit from '../../core/review/rows/edit.ts';
import { rowsOf } from '../../core/review/rows/read.ts';
import { TEST_NAMES, unknownsOf } from '../../core/review/rows/rows.ts';
import { inSharedSpelling } from '../../core/review/rows/spelling.ts';
import { queryOf } from '../../core/review/rows/write.ts';
import { mentionOf, overlaps, tokenize } from '../../core/text/tokens.ts';

const QUESTION = 'Where was Émile Zola born before 1900?';
const BORN = 'SELECT DISTINCT ?answer WHERE { wd:Q504 wdt:P19 ?answer }';
const WITHIN_ROWS = [
  BORN,
  'ASK WHERE { wd:Q1 wdt:P36 wd:Q2 }',
  'ASK WHERE { wd:Q1 wdt:P2101 ?obj FILTER(?obj < -1.5) }',
  'SELECT (COUNT(DISTINCT ?obj) AS ?answer) WHERE { wd:Q1 wdt:P37 ?obj }',
  'SELECT DISTINCT ?answer WHERE { ?answer wdt:P31/wdt:P279* wd:Q1 . ?answer wdt:P1082 ?obj } ORDER BY DESC(?obj) OFFSET 1 LIMIT 1',
  'SELECT DISTINCT ?answer WHERE { wd:Q1 p:P39 ?statement . ?statement ps:P39 ?answer . ?statement pq:P580 ?obj FILTER(YEAR(?obj) = 2009) }',
  'SELECT DISTINCT ?answer ?answer_2 WHERE { wd:Q1 wdt:P22 ?answer . wd:Q1 wdt:P25 ?answer_2 }',
  'SELECT DISTINCT ?answer WHERE { ?answer wdt:P31 wd:Q1 . ?answer rdfs:label ?label FILTER(STRSTARTS(LCASE(?label), "z")) FILTER(LANG(?label) IN ("en", "mul")) } LIMIT 25',
  'SELECT DISTINCT ?answer WHERE { { wd:Q1 wdt:P1 ?answer } UNION { wd:Q2 wdt:P1 ?answer } FILTER(NOT EXISTS { ?answer wdt:P2 ?obj }) }',
  'SELECT DISTINCT ?answer WHERE { wd:Q1 p:P54 ?statement . ?statement ps:P54 ?answer FILTER(NOT EXISTS { ?statement pq:P582 ?obj }) }',
  'SELECT DISTINCT ?answer WHERE { ?answer wdt:P1 ?obj } GROUP BY ?answer HAVING (COUNT(DISTINCT ?obj) > 2) ORDER BY DESC(COUNT(DISTINCT ?obj)) LIMIT 1',
  'SELECT DISTINCT ?answer WHERE { VALUES ?answer { wd:Q1 wd:Q2 } ?answer wdt:P1 ?obj } ORDER BY DESC(?obj) LIMIT 1',
  'SELECT DISTINCT ?answer WHERE { wd:Q1 wdt:P1 ?obj . wd:Q2 wdt:P1 ?obj_2 BIND(?obj - ?obj_2 AS ?answer) }',
  'SELECT DISTINCT ?answer WHERE { wd:Q1 schema:description ?answer FILTER(LANG(?answer) IN ("en", "mul")) }',
];

const draftOf = (sparql, question = QUESTION) =>
  withQuery({ question, template: select([], []), slots: [] }, parseQuery(sparql));
const edited = (draft, change) => withQuery(draft, queryOf(change(rowsOf(draft.template))));
const marked = ({ question, slots }) =>
  Object.fromEntries(
    slots.map(({ slot, span }) => [slot, span && mentionOf(question, tokenize(question), span).text]),
  );
const zola = withSpan(draftOf(BORN), '<sbj_1>', { first: 2, last: 3 });

describe('rows', () => {
  test.for(WITHIN_ROWS)('write back what they read: %s', (sparql) => {
    expect(printQuery(queryOf(rowsOf(parseQuery(sparql))))).toBe(sparql);
  });

  test.for([
    'SELECT ?x WHERE { { wd:Q1 wdt:P1 ?x . ?x wdt:P2 ?y } UNION { wd:Q2 wdt:P1 ?x } }',
    'SELECT ?x WHERE { wd:Q1 wdt:P1 ?x MINUS { wd:Q1 wdt:P2 ?y } }',
    'SELECT ?x WHERE { wd:Q1 wdt:P1 ?x OPTIONAL { ?x wdt:P2 ?y } }',
    'SELECT ?x WHERE { wd:Q1 wdt:P1 ?x FILTER(?x > 1 || ?x < 0) }',
    'SELECT ?x WHERE { wd:Q1 wdt:P1 ?x FILTER(?y > 1) }',
    'SELECT ?x WHERE { ?x wdt:P1 ?y } GROUP BY ?x ORDER BY DESC(SUM(?y))',
    'SELECT (SUM(DISTINCT ?x) AS ?sum) WHERE { wd:Q1 wdt:P1 ?x }',
    'SELECT ?s WHERE { wd:Q1 p:P1 ?s . ?s ps:P1 ?x . ?s pq:P2 ?y }',
    'SELECT ?x WHERE { wd:Q1 p:P1 ?s . ?s ps:P2 ?x . ?s pq:P3 ?y }',
    'SELECT ?name WHERE { wd:Q1 rdfs:label ?name }',
    'SELECT ?x WHERE { ?x wdt:P1 ?y . ?x rdfs:label ?l FILTER(CONTAINS(LCASE(?l), "a")) FILTER(LANG(?l) = "fr") }',
  ])('say when a query is beyond them: %s', (sparql) => {
    expect(rowsOf(parseQuery(sparql))).toBeUndefined();
  });

  test('flipping a fact renames its slot, which keeps its words', () => {
    const flipped = edited(zola, (rows) => edit.flip(rows, 0));
    expect(printQuery(flipped.template)).toBe('SELECT DISTINCT ?answer WHERE { ?answer wdt:P19 <obj_1> }');
    expect(marked(flipped)).toEqual({ '<obj_1>': 'Émile Zola' });
  });

  test('a slot keeps its words while it has no value, and when it gets one', () => {
    const unknown = withSpan(draftOf('SELECT ?x WHERE { <sbj_1> wdt:P19 ?x }'), '<sbj_1>', {
      first: 2,
      last: 3,
    });
    const flipped = edited(unknown, (rows) => edit.flip(rows, 0));
    expect(flipped.slots).toEqual([{ slot: '<obj_1>', span: { first: 2, last: 3 } }]);
    expect(marked(withValue(flipped, '<obj_1>', number('5')))).toEqual({ '<num>': 'Émile Zola' });
  });

  test('two ways to the same rows give one query, and a way back gives the first', () => {
    const start = draftOf('SELECT ?x WHERE { wd:Q504 wdt:P19 ?x }');
    const keyOf = (draft) => strictKey(filledQuery(inSharedSpelling(draft, start)));
    const flip = (draft) => edited(draft, (rows) => edit.flip(rows, 0));
    expect(keyOf(withValue(start, '<sbj_1>', entity('Q505')))).toBe(
      keyOf(draftOf(BORN.replace('Q504', 'Q505'))),
    );
    expect(keyOf(flip(flip(start)))).toBe(strictKey(filledQuery(start)));
  });

  test.for([
    ['is at least', 'FILTER(?obj >= -1.5)'],
    ['has a name that contains', 'FILTER(CONTAINS(LCASE(?label), <str_value>))'],
  ])('a filter changed to “%s” keeps only a value that fits', ([name, filter]) => {
    const changed = edited(draftOf(WITHIN_ROWS[2]), (rows) => edit.setTest(rows, 0, name));
    expect(printQuery(filledQuery(changed))).toContain(filter);
  });

  test('an id retyped in the SPARQL keeps the words of the old one', () => {
    expect(marked(withQuery(zola, parseQuery(BORN.replace('Q504', 'Q505'))))).toEqual({
      '<sbj_1>': 'Émile Zola',
    });
  });

  test.for([
    ['🚀 So, where was Émile Zola born before 1900?', 'Émile Zola'],
    ['Where was Emile Zola born before 1900?', 'Emile Zola'],
    ['Émile Zola was born where?', 'Émile Zola'],
    ['Who?', undefined],
  ])('rewording to “%s” marks %s', ([question, words]) => {
    expect(marked(withQuestion(zola, question))).toEqual({ '<sbj_1>': words });
  });
});

const pick = (items, seed) => items[seed % items.length];
const VALUES = [
  entity('Q1'),
  entity('Q2'),
  entity('Q3'),
  number('7'),
  emptySlot('entity'),
  emptySlot('date'),
];
const ROW_EDITS = [
  (rows, a) => edit.flip(rows, a % rows.facts.length),
  (rows, a, b) => edit.setProperty(rows, a % rows.facts.length, `P${b + 1}`),
  (rows, a) => edit.addFact(rows, `P${a + 1}`, emptySlot('entity')),
  (rows, a) => (rows.facts.length > 1 ? edit.removeFact(rows, a % rows.facts.length) : rows),
  (rows, a, b) => (edit.canQualify(rows.facts[0]) ? edit.setQualifier(rows, 0, a % 3, `P${b + 1}`) : rows),
  (rows, a) => edit.removeQualifier(rows, 0, a % 2),
  (rows, a, b) => edit.setMode(rows, a % rows.facts.length, pick(['not', 'or', undefined], b)),
  (rows, a) => (rows.facts[0].qualifiers[0] ? edit.setAbsent(rows, 0, 0, a % 2 > 0) : rows),
  (rows) => edit.removeKept(rows, 0),
  (rows, a, b) =>
    edit.setFilter(rows, a % 3, {
      variable: pick(unknownsOf(rows), a),
      test: pick(TEST_NAMES, b),
      value: number('3'),
    }),
  (rows, a) => edit.removeFilter(rows, a % 2),
  (rows, a, b) =>
    edit.setTerm(
      rows,
      { fact: a % rows.facts.length, part: pick(['subject', 'object'], a >> 3) },
      pick([...VALUES, ...unknownsOf(rows).map(variable), edit.newUnknown(rows)], b),
    ),
  (rows, a) => edit.setForm(rows, pick(['list', 'count', 'ask'], a)),
  (rows, a, b) => edit.setAnswers(rows, [pick(unknownsOf(rows), a), pick(unknownsOf(rows), b)]),
  (rows, a, b) =>
    edit.setOrder(
      rows,
      b % 3 ? { variable: pick(unknownsOf(rows), a), descending: b % 2 > 0, isCounted: b > 60 } : undefined,
    ),
];
const EDITS = [
  ...ROW_EDITS.map((change) => (draft, a, b) => edited(draft, (rows) => change(rows, a, b))),
  (draft, a, b) => {
    const last = b % tokenize(draft.question).length;
    return withSpan(draft, pick(draft.slots, a)?.slot, { first: Math.max(0, last - (a % 3)), last });
  },
  (draft, a, b) => withValue(draft, pick(draft.slots, a)?.slot, pick(VALUES.slice(0, 4), b)),
  (draft, a, b) =>
    withQuestion(
      draft,
      draft.question
        .split(' ')
        .toSpliced(a % 8, b % 3, ...['born', '🚀 was'].slice(a % 3))
        .join(' ') || 'Who?',
    ),
];

describe('after any edits', () => {
  const drafts = fc
    .tuple(
      fc.constantFrom(...WITHIN_ROWS),
      fc.array(fc.tuple(fc.constantFrom(...EDITS), fc.nat(99), fc.nat(99)), { maxLength: 12, size: 'max' }),
    )
    .map(([sparql, steps]) => steps.reduce((draft, [change, a, b]) => change(draft, a, b), draftOf(sparql)));
  const holds = (check) =>
    fc.assert(
      fc.property(drafts, (draft) => void check(draft)),
      { seed: 1, numRuns: 150 },
    );

  test('the query is SPARQL that rows can show again', () =>
    holds(({ template }) => {
      const rows = rowsOf(parseQuery(printQuery(template)));
      expect(strictKey(queryOf(rows))).toBe(strictKey(template));
    }));

  test('each placeholder has one slot, numbered as a dataset would number it', () =>
    holds((draft) => {
      expect(draft.slots.map(({ slot }) => slot)).toEqual(slotsOf(draft.template));
      if (draft.slots.some(({ value }) => !value)) return;
      const { template, values } = deriveTemplate(filledQuery(draft));
      expect(printQuery(template)).toBe(printQuery(draft.template));
      expect([...values.values()].map(printTerm)).toEqual(draft.slots.map(({ value }) => printTerm(value)));
    }));

  test('spans fit the question and do not overlap', () =>
    holds(({ question, slots }) => {
      const spans = slots.flatMap(({ span }) => span ?? []);
      for (const span of spans) {
        expect(0 <= span.first && span.first <= span.last && span.last < tokenize(question).length).toBe(
          true,
        );
        expect(spans.filter((other) => overlaps(span, other))).toEqual([span]);
      }
    }));
});
