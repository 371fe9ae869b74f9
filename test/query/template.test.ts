import fc from 'fast-check';
import { literal, namedNode, Store, triple } from 'oxigraph';
import { describe, expect, test } from 'vitest';
import { parseQuery } from '../../core/query/parse.ts';
import { printQuery, printSparql } from '../../core/query/print.ts';
import { deriveTemplate, entitiesOf, fillTemplate } from '../../core/query/template.ts';
import { text } from '../../core/query/tree.ts';
import { PREFIXES } from '../../core/wikidata.ts';
import { awkwardText, check } from '../support/fast-check.ts';
import { queries } from './arbitrary.ts';

const templateOf = (sparql) => printQuery(deriveTemplate(parseQuery(sparql)).template);

describe('parsing', () => {
  test('a printed query parses to the same tree', () => {
    check(fc.property(queries, (query) => void expect(parseQuery(printSparql(query))).toEqual(query)));
  });

  test('shorthand, whole IRIs and other prefixes get one spelling', () => {
    const sparql = `PREFIX e: <${PREFIXES.wd}> select * { ?x <${PREFIXES.wdt}P31> e:Q5, e:Q6 ; wdt:P1 'a' } # done`;
    expect(printQuery(parseQuery(sparql))).toBe(
      'SELECT ?x WHERE { ?x wdt:P31 wd:Q5 . ?x wdt:P31 wd:Q6 . ?x wdt:P1 "a" }',
    );
  });

  test.each([
    ['SELECT ?x {', /not valid SPARQL/],
    ['DELETE WHERE { ?s ?p ?o }', /only SELECT and ASK/],
    ['ASK { ?s dbo:born ?o }', /prefix dbo: is not declared/],
    [`ASK ${'{'.repeat(5000)}${'}'.repeat(5000)}`, /nests deeper/],
    [`ASK { ${'?a ?b ?c . '.repeat(3000)} }`, /over 20000 characters/],
  ])('refuses query %#', (sparql, cause) => expect(() => parseQuery(sparql)).toThrow(cause));
});

describe('templates', () => {
  test('a template and its slots give back the query, also through text', () => {
    check(
      fc.property(queries, (query) => {
        const { template, values } = deriveTemplate(query);
        expect(entitiesOf(template)).toEqual([]);
        expect(fillTemplate(parseQuery(printQuery(template)), values)).toEqual(query);
      }),
    );
  });

  test.each([
    [
      'ASK { wd:Q1 wdt:P1 wd:Q2 . wd:Q1 wdt:P1 wd:Q3 }',
      'ASK WHERE { <sbj_1> wdt:P1 <obj_1> . <sbj_1> wdt:P1 <obj_2> }',
    ],
    [
      'ASK { ?a wdt:P1 ?b FILTER(?b > 1 && ?b < 2.5) }',
      'ASK WHERE { ?a wdt:P1 ?b FILTER((?b > <num>) && (?b < <num_2>)) }',
    ],
    ['ASK { ?a wdt:P1 "1990-01-01T00:00:00Z"^^xsd:dateTime }', 'ASK WHERE { ?a wdt:P1 <date> }'],
    [
      'ASK { FILTER(LANG(?l) = "en") FILTER(CONTAINS(?l, "en")) }',
      'ASK WHERE { FILTER(LANG(?l) = "en") FILTER(CONTAINS(?l, <str_value>)) }',
    ],
    [
      'ASK { VALUES ?a { wd:Q1 wd:Q2 } ?a wdt:P1 wd:Q3 }',
      'ASK WHERE { VALUES ?a { <obj_2> <obj_3> } ?a wdt:P1 <obj_1> }',
    ],
  ])('%s', (sparql, template) => expect(templateOf(sparql)).toBe(template));

  test('any text in a slot reaches a real engine as that text', () => {
    const template = parseQuery('SELECT ?s WHERE { ?s rdfs:label <str_value> }');
    check(
      fc.property(awkwardText, (value) => {
        const labelled = (id, label) =>
          triple(namedNode(PREFIXES.wd + id), namedNode(`${PREFIXES.rdfs}label`), literal(label));
        const store = new Store([labelled('Q1', value), labelled('Q2', `${value} too`)]);
        const found = store.query(
          printSparql(fillTemplate(template, new Map([['<str_value>', text(value)]]))),
        );
        expect(found.map((solution) => solution.get('s').value)).toEqual([`${PREFIXES.wd}Q1`]);
      }),
    );
  });
});
