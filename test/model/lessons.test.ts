import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../../cli/paths.ts';
import { caseOf, rowsOf } from '../../cli/train/data.ts';
import { withoutTexts } from '../../core/dataset/normalize.ts';
import { seededRandom } from '../../core/dataset/random.ts';
import { repairQuery } from '../../core/dataset/repair.ts';
import { readQuestion } from '../../core/model/input.ts';
import { lessonOf, linkedMentions } from '../../core/model/lesson.ts';
import { withPhrases } from '../../core/model/phrases.ts';
import { hintFor, overlapFinder } from '../../core/model/property-overlap.ts';
import { rewordingsIn } from '../../core/model/rewordings.ts';
import { encodeShape, shapeOf } from '../../core/model/shape.ts';
import { respelled } from '../../core/model/spelling.ts';
import { variantMaker } from '../../core/model/variants.ts';
import { looseKey } from '../../core/query/key.ts';
import { deriveTemplate } from '../../core/query/template.ts';
import { isTypo } from '../../core/text/similarity.ts';
import { check } from '../support/fast-check.ts';

const NAMES = {
  Q1: ['Ada Stone'],
  Q2: ['Émile 🚀 Roux'],
  Q3: ['film'],
  Q4: ['France'],
  Q5: ['human'],
  Q6: ['Stone & Co.'],
};
const PROPERTIES = { P19: ['place of birth'], P20: ['place of death'], P22: ['father'], P25: ['mother'] };
const names = { namesOf: (id) => NAMES[id] ?? [], overlapsOf: overlapFinder(Object.entries(PROPERTIES)) };
const lesson = (question, sparql) =>
  lessonOf(caseOf({ source: 'set', id: '1', question, sparql }, names.namesOf), new Set(), names);
const dataRows = (file) => rowsOf(readFileSync(join(ROOT, 'data', file), 'utf8'), 'set');
const natural = dataRows('questions/natural.jsonl');
const queries = natural.filter((_, at) => at % 4 === 0).map(({ sparql }) => repairQuery(sparql).query);

describe('one spelling', () => {
  test('the order of triples and the path to a class make no difference', () => {
    const [a, b] = [
      'SELECT ?f { ?f wdt:P31 wd:Q3 . ?f wdt:P577 ?d . ?f wdt:P57 wd:Q1 } ORDER BY DESC(?d) LIMIT 1',
      'SELECT DISTINCT ?x { ?x wdt:P57 wd:Q1 ; wdt:P577 ?y ; wdt:P31/wdt:P279* wd:Q3 } ORDER BY DESC(?y) LIMIT 1',
    ].map((sparql) => lesson('The latest film by Ada Stone', sparql));
    expect(a).toEqual(b);
    expect(a.fragments.join(' ')).toContain(
      '?answer wdt:P_1 <obj_1> . ?answer wdt:P31/wdt:P279* <obj_2> . ?answer wdt:P_2 ?obj }',
    );
    expect(linkedMentions(a).map(({ text }) => text)).toEqual(['Ada Stone', 'film']);
  });

  test('triples that are alike follow the question', () => {
    const both = 'SELECT ?a ?b { wd:Q1 wdt:P22 ?a . wd:Q1 wdt:P25 ?b }';
    expect(lesson('The mother and father of Ada Stone', both).properties).toEqual(['P25', 'P22']);
    expect(lesson('The father and mother of Ada Stone', both).properties).toEqual(['P22', 'P25']);
  });

  test('a qualifier follows its statement', () => {
    const sparql = 'SELECT ?a { ?s pq:P17 wd:Q4 . ?s ps:P19 ?a . wd:Q1 p:P19 ?s }';
    expect(lesson('Where in France was Ada Stone born?', sparql).fragments.join(' ')).toMatch(
      /p:P_1 .* ps:P_1 .* pq:P_2/,
    );
  });

  test('it never changes what a query asks', () => {
    for (const query of queries) expect(looseKey(respelled(query, () => undefined))).toBe(looseKey(query));
  });
});

test('phrases change neither the text of a shape nor its gaps', () => {
  const gaps = ({ holes, slots }) => [...holes, ...slots].map(({ name }) => name);
  for (const query of queries) {
    const shape = encodeShape(deriveTemplate(query).template);
    const joined = shapeOf(withPhrases(shape.fragments, () => true));
    expect(joined.fragments.join(' ')).toBe(shape.fragments.join(' '));
    expect(gaps(joined)).toEqual(gaps(shape));
  }
  expect(withPhrases(['ASK WHERE {', '<sbj_1>', 'wdt:P_1', '<obj_1>', '}'], () => true)).toHaveLength(3);
});

test("a variant's words are those of its entity and its property", () => {
  const lessons = ['Q1', 'Q2'].map((id) =>
    lesson(`🚀 What is ${NAMES[id][0]}'s place of birth?`, `SELECT ?a { wd:${id} wdt:P19 ?a }`),
  );
  const known = new Map(
    Object.entries(PROPERTIES).map(([id, own]) => [id, { names: own, datatype: 'item' }]),
  );
  const isTyped = (written, name) => written === name || isTypo(written, name);
  const seen = new Set();
  check(
    fc.property(fc.integer(), (seed) => {
      const variant = variantMaker(lessons, known, seededRandom(seed))(lessons[0]);
      fc.pre(variant !== undefined);
      const [{ text, entity }] = linkedMentions(variant);
      const [property] = variant.properties;
      expect(isTyped(text, NAMES[entity][0])).toBe(true);
      expect(isTyped(variant.question.text.match(/'s (.*)\?/)[1], PROPERTIES[property][0])).toBe(true);
      seen.add(entity).add(property);
    }),
  );
  expect([...seen].sort()).toEqual(['P19', 'P20', 'P22', 'P25', 'Q1', 'Q2']);
});

test('a demonym is a mention of its country', () => {
  const [{ text }] = linkedMentions(lesson('List French painters', 'SELECT ?a { ?a wdt:P27 wd:Q4 }'));
  expect(text).toBe('French');
});

test('an excluded text is dropped however it is typed', () => {
  const raw = (question) => ({ source: 'set', position: 'line 1', question });
  const { kept, excluded } = withoutTexts(
    [raw('who  is ÉMILE'), raw('Who is Ada?')],
    [raw('Who is Emile?'), raw(null)],
  );
  expect(kept).toEqual([raw('Who is Ada?')]);
  expect(excluded).toMatchObject([{ position: 'line 1', reason: 'excluded' }]);
});

test('a name keeps its words when its last dot closes the question', () => {
  for (const question of ['Who founded Stone & Co.?', 'Who founded Stone & Co.', 'Who founded Stone & Co. ?'])
    expect(linkedMentions(lesson(question, 'SELECT ?a { wd:Q6 wdt:P112 ?a }'))).toMatchObject([
      { text: 'Stone & Co' },
    ]);
});

test('"who is" teaches the description, and a question about work the occupation', () => {
  const taught = (question) => lesson(question, 'SELECT ?a { wd:Q1 wdt:P106 ?a }');
  expect(taught('who was ada stone?').fragments.join(' ')).toContain('schema:description');
  expect(linkedMentions(taught('Who is Ada Stone'))).toMatchObject([{ entity: 'Q1' }]);
  expect(taught('What does Ada Stone do?').properties).toEqual(['P106']);
});

test('a decade is the mention of its first year, and its last year has none', () => {
  const { slots } = lesson(
    'People born in the 1970s',
    'SELECT ?a { ?a wdt:P569 ?d FILTER(YEAR(?d) >= 1970 && YEAR(?d) <= 1979) }',
  );
  expect(slots.map(({ span }) => span)).toEqual([{ first: 4, last: 4 }, undefined]);
});

test('a rewording is learned from three pairs, and never for a question word', () => {
  const pairs = (count, ...wordings) =>
    Array.from({ length: count }, (_, at) =>
      wordings.map((text) => lesson(text, `SELECT ?a { wd:Q1 wdt:P${10 + at} ?a }`)),
    ).flat();
  const wordings = ['What nation is it in', 'What country is it in', 'Which country is it in'];
  expect(rewordingsIn(pairs(2, ...wordings)).size).toBe(0);
  const learned = rewordingsIn(pairs(3, ...wordings));
  expect([...learned].map(([word, { others }]) => [word, ...new Set(others)])).toEqual([
    ['nation', 'country'],
    ['country', 'nation'],
  ]);
});

test("a token's hint grows with the property name that it is part of", () => {
  const { words } = readQuestion('father and place of birth and death');
  const overlaps = overlapFinder([
    ['P22', ['male parent', 'father']],
    ['P19', ['place of birth']],
  ])(words);
  expect(words.map((_, at) => hintFor(at, overlaps))).toEqual([2, 0, 5, 0, 5, 0, 0]);
});
