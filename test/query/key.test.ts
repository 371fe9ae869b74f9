import fc from 'fast-check';
import { expect, test } from 'vitest';
import { looseKey, strictKey, templateKey } from '../../core/query/key.ts';
import { parseQuery } from '../../core/query/parse.ts';
import { renameVariables } from '../../core/query/rewrite.ts';
import { check } from '../support/fast-check.ts';
import { queries } from './arbitrary.ts';

const same = (key, a, b) => key(parseQuery(a)) === key(parseQuery(b));
const BORN = 'SELECT ?x { wd:Q1 wdt:P19 ?x }';

test.each([
  ['DISTINCT', BORN, 'select distinct ?y where { wd:Q1 wdt:P19 ?y . }'],
  ['column order', 'SELECT ?a ?b { ?a wdt:P1 ?b }', 'SELECT ?x ?y { ?y wdt:P1 ?x }'],
  ['the size of LIMIT', `${BORN} LIMIT 1`, `${BORN} LIMIT 5`],
  ['subclasses', 'ASK { ?x wdt:P31 wd:Q5 }', 'ASK { ?x wdt:P31/wdt:P279* wd:Q5 }'],
  ['case', 'ASK { ?x wdt:P1 "Fe" }', "ASK { ?x wdt:P1 'fe' }"],
  [
    'years',
    "ASK { ?s wdt:P1 ?x FILTER(contains(YEAR(?x),'2009')) }",
    'ASK { ?s wdt:P1 ?x FILTER(YEAR(?x) = 2009) }',
  ],
  [
    'the label service',
    BORN,
    'SELECT ?xLabel { wd:Q1 wdt:P19 ?x SERVICE wikibase:label { bd:serviceParam wikibase:language "en" } }',
  ],
  ['labels', BORN, 'SELECT ?x ?l { wd:Q1 wdt:P19 ?x OPTIONAL { ?x rdfs:label ?l FILTER(LANG(?l) = "en") } }'],
])('exact match ignores %s', (_, a, b) => expect(same(looseKey, a, b)).toBe(true));

test.each([
  ['direction', BORN, 'SELECT ?x { ?x wdt:P19 wd:Q1 }'],
  ['a property', BORN, 'SELECT ?x { wd:Q1 wdt:P20 ?x }'],
  ['an entity', BORN, 'SELECT ?x { wd:Q2 wdt:P19 ?x }'],
  ['an added fact', BORN, 'SELECT ?x { wd:Q1 wdt:P19 ?x . ?x wdt:P31 wd:Q5 }'],
  ['a LIMIT', BORN, `${BORN} LIMIT 1`],
  ['the order', `${BORN} ORDER BY ?x`, `${BORN} ORDER BY DESC(?x)`],
  ['which variable is asked', 'SELECT ?a { ?a wdt:P1 ?b }', 'SELECT ?b { ?a wdt:P1 ?b }'],
  ['a comparison', 'ASK { ?s wdt:P1 ?x FILTER(?x > 1) }', 'ASK { ?s wdt:P1 ?x FILTER(?x >= 1) }'],
  [
    'a condition on a label',
    BORN,
    'SELECT ?x { wd:Q1 wdt:P19 ?x . ?x rdfs:label ?l FILTER(CONTAINS(?l, "a")) }',
  ],
])('exact match counts %s', (_, a, b) => expect(same(looseKey, a, b)).toBe(false));

test('the strict key counts limits and paths', () => {
  expect(same(strictKey, `${BORN} LIMIT 1`, `${BORN} LIMIT 5`)).toBe(false);
  expect(same(strictKey, 'ASK { ?x wdt:P31 wd:Q5 }', 'ASK { ?x wdt:P31/wdt:P279* wd:Q5 }')).toBe(false);
});

test('template match blanks values and nothing else', () => {
  expect(
    same(templateKey, 'ASK { wd:Q1 wdt:P1 ?x FILTER(?x > 1) }', 'ASK { wd:Q2 wdt:P1 ?y FILTER(?y > 2.5) }'),
  ).toBe(true);
  expect(same(templateKey, 'ASK { wd:Q1 wdt:P1 ?x }', 'ASK { wd:Q1 wdt:P2 ?x }')).toBe(false);
});

test('no key depends on the names of variables or the order of patterns', () => {
  check(
    fc.property(queries, (query) => {
      const respelt = renameVariables(
        { ...query, where: query.where.toReversed() },
        (name) => `x${[...name].reverse().join('')}`,
      );
      for (const key of [looseKey, strictKey, templateKey]) expect(key(respelt)).toBe(key(query));
    }),
  );
});
