import { expect, test } from 'vitest';
import { baseTemplateOf } from '../../core/metrics/base-templates.ts';
import { linkerRows } from '../../core/metrics/linkers.ts';
import { noveltyAgainst } from '../../core/metrics/novelty.ts';
import { fact, goldItem } from './support.ts';

const STATEMENT = 'wd:Q1 p:P1 ?s . ?s ps:P1';
const LABELLED = '?x wdt:P31 wd:Q1 . ?x rdfs:label ?l FILTER(lang(?l) = "en")';

test.each([
  ['ASK { wd:Q1 wdt:P31 wd:Q2 }', 'ask_one_fact'],
  ['ASK { wd:Q1 wdt:P1 ?x FILTER(?x > 2) }', 'ask_one_fact_with_filter'],
  ['SELECT (COUNT(?x) AS ?n) { ?x wdt:P1 wd:Q1 }', 'count_one_fact_subject'],
  [
    'SELECT ?x { ?x wdt:P31 wd:Q1 . ?x wdt:P1 ?y . ?x wdt:P2 wd:Q2 } ORDER BY ?y',
    'rank_min_instance_of_type_two_facts',
  ],
  ['SELECT ?x { wd:Q1 wdt:P1 ?x . ?x wdt:P31 wd:Q2 }', 'select_object_instance_of_type'],
  ['SELECT ?x { wd:Q1 wdt:P1 ?x . ?x wdt:P2 wd:Q2 }', 'select_two_facts_subject_object'],
  [
    `SELECT ?x ?l { ${LABELLED} FILTER(STRSTARTS(lcase(?l), "a")) }`,
    'select_subject_instance_of_type_starts_with',
  ],
  [`SELECT ?x { ${STATEMENT} ?x . ?s pq:P2 wd:Q2 }`, 'select_object_using_one_statement_property'],
  [
    `SELECT ?x { ${STATEMENT} wd:Q2 . ?s pq:P2 ?x }`,
    'select_one_qualifier_value_using_one_statement_property',
  ],
  ['SELECT ?x { wd:Q1 wdt:P1 ?x MINUS { ?x wdt:P2 ?y } }', 'other'],
])('the base template of %s', (sparql, name) => {
  expect(baseTemplateOf(goldItem(sparql).query)).toBe(name);
});

test('questions are split by what training had', () => {
  const noveltyOf = noveltyAgainst([
    {
      question: 'Where was Ada born?',
      sparql: 'SELECT ?x { wd:Q7 wdt:P19 ?x . ?x wdt:P31/wdt:P279* wd:Q8 }',
    },
  ]);
  const items = [
    goldItem(fact('Q1'), 'where was ada born'),
    goldItem('SELECT ?y { ?y wdt:P31 wd:Q2 . wd:Q1 wdt:P19 ?y }', 'Which town?'),
    goldItem(fact('Q1'), 'Which place?'),
    goldItem(fact('Q1', 'P20'), 'Which grave?'),
  ];
  expect(items.map(noveltyOf)).toEqual([
    'question seen in training',
    'new question, seen template',
    'new template, seen properties',
    'new property',
  ]);
});

test('two linkers outvote the first, and the oracle finds only what some linker did', () => {
  const ballot = (...ids) => ids.map((id, at) => ({ id, text: 'Name', start: 0, end: 4, score: -at }));
  const cases = [{ gold: ['Q1', 'Q9'], ballots: [ballot('Q2'), ballot('Q1'), ballot('Q3', 'Q1')], slots: 1 }];
  const rows = linkerRows(['a', 'b', 'c'], cases);
  const f1 = Object.fromEntries(rows.map(({ name, scores }) => [name, scores.entityMicroF1]));
  expect(rows).toHaveLength(3 + 20 + 1);
  expect(f1).toMatchObject({
    c: 50,
    'voting, all': 40,
    'voting, slots, tie-break': 66.67,
    'priority, slots, tie-break': 0,
    oracle: 66.67,
  });
});
