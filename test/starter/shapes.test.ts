import { namedNode, Store, type Term } from 'oxigraph';
import { describe, expect, it } from 'vitest';
import { entityTriples } from '../../core/dump/rdf.ts';
import { PREFIXES } from '../../core/wikidata.ts';
import { starterEntities } from '../../data/starter/index.ts';
import { SHAPE_CASES, type ShapeCase } from './shapes.ts';

const PROLOGUE = Object.entries(PREFIXES)
  .map(([prefix, iri]) => `PREFIX ${prefix}: <${iri}>\n`)
  .join('');
const LABEL = namedNode(`${PREFIXES.rdfs}label`);

const store = new Store();
store.load(starterEntities().flatMap(entityTriples).join(''), { format: 'application/n-triples' });

function display(term: Term): string {
  if (term.termType === 'NamedNode') return store.match(term, LABEL)[0]?.object.value ?? term.value;
  return term.value.replace('T00:00:00Z', '');
}

// A solution lists its variables in no fixed order, so the query's own order is used.
const selectedVariables = (sparql: string): string[] =>
  sparql.split('WHERE')[0]?.match(/(?<=(?<!\()\?)\w+/g) ?? [];

function run(sparql: string): ShapeCase['answer'] {
  const result = store.query(PROLOGUE + sparql) as boolean | Map<string, Term>[];
  if (typeof result === 'boolean') return result;
  return result.map((row) => selectedVariables(sparql).map((name) => display(row.get(name)!))).sort();
}

describe('the starter graph in Oxigraph', () => {
  it('has a case for each of the 22 shapes', () => {
    expect(new Set(SHAPE_CASES.map(({ shape }) => shape)).size).toBe(22);
  });

  it.each(SHAPE_CASES)('answers $shape', ({ sparql, answer }) => {
    expect(run(sparql)).toEqual(typeof answer === 'boolean' ? answer : answer.toSorted());
  });

  it('finds a statement by a string qualifier', () => {
    expect(run('SELECT ?who WHERE { ?who p:P39 ?s . ?s pq:P1545 "16" }')).toEqual([['Abraham Lincoln']]);
  });

  it('gives only the latest population as the plain value', () => {
    expect(run('SELECT ?people WHERE { wd:Q298 wdt:P1082 ?people }')).toEqual([['19700000']]);
  });
});
