import fc from 'fast-check';
import { Store } from 'oxigraph';
import { expect, test } from 'vitest';
import { inJoinOrder } from '../../core/answer/join-order.ts';
import { parseQuery } from '../../core/query/parse.ts';
import { printQuery, printSparql } from '../../core/query/print.ts';
import { PREFIXES } from '../../core/wikidata.ts';
import { check } from '../support/fast-check.ts';

test.each([
  [
    '?x wdt:P31 wd:Q5 . ?x wdt:P569 ?born . ?x wdt:P39 wd:Q11696',
    '?x wdt:P39 wd:Q11696 . ?x wdt:P31 wd:Q5 . ?x wdt:P569 ?born',
  ],
  [
    '?x wdt:P31/wdt:P279* wd:Q8502 . ?x wdt:P131+ wd:Q668',
    '?x wdt:P131+ wd:Q668 FILTER(EXISTS { ?x wdt:P31/wdt:P279* wd:Q8502 })',
  ],
  [
    '?x wdt:P2044 ?height . ?x wdt:P31/wdt:P279* wd:Q8502',
    '{ SELECT DISTINCT ?x_class_0 WHERE { ?x_class_0 wdt:P279* wd:Q8502 } } OPTIONAL { ?x wdt:P31 ?x_class_0 . ?x wdt:P2044 ?height } FILTER(BOUND(?x))',
  ],
])('%s', (given, ordered) => {
  expect(printQuery(inJoinOrder(parseQuery(`ASK { ${given} }`)))).toBe(`ASK WHERE { ${ordered} }`);
});

test('the results stay the same', () => {
  const item = fc.constantFrom('wd:Q1', 'wd:Q2', 'wd:Q3');
  const property = fc.constantFrom('wdt:P31', 'wdt:P279', 'wdt:P17');
  const term = fc.oneof(item, fc.constantFrom('?x', '?y'));
  const joined = (...parts) => fc.tuple(...parts).map((each) => `${each.join(' ')} .`);
  const triple = fc.oneof(
    joined(term, property, term),
    joined(fc.constantFrom('?x', '?y'), fc.constant('wdt:P31/wdt:P279*'), item),
  );
  const later = fc
    .tuple(fc.constantFrom('OPTIONAL', 'MINUS'), triple)
    .map(([word, each]) => `${word} { ${each} }`);
  const where = fc.array(fc.oneof(triple, triple, later), { minLength: 1, maxLength: 4 });
  const head = fc.constantFrom('DISTINCT ?x ?y', '(COUNT(?x) AS ?n)', '(COUNT(DISTINCT ?x) AS ?n)');
  const facts = fc.array(joined(item, property, item), { minLength: 6, maxLength: 14 });
  check(
    fc.property(facts, head, where, (facts, head, where) => {
      const store = new Store();
      store.update(
        `PREFIX wd: <${PREFIXES.wd}> PREFIX wdt: <${PREFIXES.wdt}> INSERT DATA { ${facts.join(' ')} }`,
      );
      const rows = (query) =>
        store.query(printSparql(query), { results_format: 'text/csv' }).split('\n').sort();
      const query = parseQuery(`SELECT ${head} { ${where.join(' ')} }`);
      expect(rows(inJoinOrder(query))).toEqual(rows(query));
    }),
    400,
  );
});
