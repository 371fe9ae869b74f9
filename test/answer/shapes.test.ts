import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { columnNames, describeQuery } from '../../core/answer/describe.ts';
import { diagramOf } from '../../core/answer/diagram.ts';
import { executableQuery } from '../../core/answer/guards.ts';
import { probeQuery } from '../../core/answer/probe.ts';
import { repairQuery } from '../../core/dataset/repair.ts';
import { encodeShape, MAX_FRAGMENTS, parseShape } from '../../core/model/shape.ts';
import { looseKey } from '../../core/query/key.ts';
import { parseQuery } from '../../core/query/parse.ts';
import { printPattern, printSparql } from '../../core/query/print.ts';
import { deriveTemplate, entitiesOf } from '../../core/query/template.ts';
import { select } from '../../core/query/tree.ts';
import { rowsOf } from '../../core/review/rows/read.ts';
import { starterEntities } from '../../data/starter/index.ts';
import { amount, date, link, snak, statement } from '../graph/fixtures.ts';
import { queries } from '../query/arbitrary.ts';
import { AGE, COMPOSED_CASES } from '../starter/composed.ts';
import { graphOf } from './graph.ts';

const starter = graphOf(starterEntities());

test.for(COMPOSED_CASES)('$question', async ({ sparql, reading, answer }) => {
  const query = parseQuery(sparql);
  expect(describeQuery(query, starter.entries)).toBe(reading);
  expect([...columnNames(query, starter.entries), (await starter.run(sparql)).text]).toEqual(answer);

  const drawn = diagramOf(query, new Map(), starter.entries).nodes.map(({ id }) => id);
  expect(drawn).toEqual(expect.arrayContaining(entitiesOf(query).map((id) => `wd:${id}`)));
  expect((await starter.query(printSparql(probeQuery([query])))).solutions).toHaveLength(1);
  expect(rowsOf(query)).toBeDefined();

  const shape = encodeShape(deriveTemplate(repairQuery(sparql).query).template);
  expect(shape.fragments.length).toBeLessThan(MAX_FRAGMENTS);
  expect(parseShape(shape)).toBeDefined();
});

test('a description through the label service is the same question', () => {
  const asking = (id) =>
    looseKey(
      parseQuery(
        `SELECT ?x { SERVICE wikibase:label { bd:serviceParam wikibase:language "en" . wd:${id} schema:description ?x } }`,
      ),
    );
  expect(asking('Q80871')).toBe(looseKey(parseQuery(COMPOSED_CASES.at(-1).sparql)));
  expect(asking('Q80871')).not.toBe(asking('Q1'));
});

test('the drawing tells a denial, a choice and a comparison from a plain fact', () => {
  const query = parseQuery(`SELECT ?a { { ?a wdt:P17 wd:Q17 } UNION { ?a wdt:P30 wd:Q15 } ?a wdt:P2046 ?v .
    wd:Q298 wdt:P2046 ?w FILTER(?v > ?w) FILTER NOT EXISTS { ?a wdt:P463 wd:Q458 } }`);
  expect(diagramOf(query, new Map(), starter.entries).edges.map(({ label }) => label)).toEqual([
    'either: country',
    'or: continent',
    'area',
    'area',
    'not: member of',
    'is more than',
  ]);
});

test('a class with no entity to start from is found through its subclasses first', async () => {
  const { executed } = await starter.run('SELECT ?a { ?a wdt:P31/wdt:P279* wd:Q634 }');
  expect(executed).toContain('{ ?a_class_0 wdt:P279* wd:Q634 } } OPTIONAL { ?a wdt:P31 ?a_class_0 }');
});

describe('a partial graph', () => {
  test.for([
    ['a value that it lacks', 'ASK { wd:Q43512 wdt:P2044 ?v . wd:Q90 wdt:P2044 ?w FILTER(?v > ?w) }'],
    ['all mountains', 'ASK { ?s wdt:P31 wd:Q8502 . ?s wdt:P2044 ?v FILTER(?v < 100) }'],
    ['having no children', 'ASK { FILTER NOT EXISTS { wd:Q80871 wdt:P40 ?v } }'],
    ['having children', 'ASK { wd:Q80871 wdt:P40 ?v }'],
    ['the life of someone undated', 'ASK { FILTER NOT EXISTS { wd:Q9685 wdt:P570 ?v } }'],
    ['an occupation in common', 'ASK { wd:Q80871 wdt:P106 ?v . wd:Q937 wdt:P106 ?v }'],
    ['who is outside a club that it lacks', 'SELECT ?a { ?a wdt:P30 wd:Q15 MINUS { ?a wdt:P463 wd:Q7795 } }'],
    ['the total of nothing', 'SELECT (SUM(?v) AS ?a) { ?s wdt:P47 wd:Q90 . ?s wdt:P2046 ?v }'],
  ])('does not speak for %s', async ([, sparql]) => {
    expect((await starter.run(sparql)).status).toBe('empty');
  });

  test('names no winner when it knows one of the two, and says what it knows of each', async () => {
    const { status, known } = await starter.run(
      'SELECT ?a { VALUES ?a { wd:Q43512 wd:Q90 } ?a wdt:P2044 ?v } ORDER BY ASC(?v) LIMIT 1',
    );
    expect([status, ...known.map(({ reading }) => reading)]).toEqual([
      'empty',
      'elevation above sea level of K2',
      'what Paris is instance of',
    ]);
  });

  test.for([
    ['Which planets have no moons?', /fact being absent/],
    ['Is Barack Obama alive?', /fact being absent/],
    ['Which planet has the most moons?', /ranking covers only/],
    ['Which countries have more than 12 neighbours?', /count covers only/],
    ['What is the total area of the countries bordering Chile?', /figure covers only/],
  ])('notes its limit in “%s”', async ([question, note]) => {
    const { sparql } = COMPOSED_CASES.find((each) => each.question === question);
    expect((await starter.run(sparql)).notes).toEqual([expect.stringMatching(note)]);
  });

  test('says when an age rests on a bare year', async () => {
    const { notes } = await starter.run(`SELECT ?a { wd:Q692 wdt:P569 ?s . wd:Q692 wdt:P570 ?e ${AGE} }`);
    expect(notes).toEqual([expect.stringContaining('not known to the day')]);
  });
});

describe('guards', () => {
  const [METRE, FOOT, DOLLAR, EURO] = ['Q11573', 'Q3710', 'Q4917', 'Q4916'];
  const item = (id, ...statements) => ({
    id,
    labels: { en: { value: id } },
    claims: Object.groupBy(statements, ({ mainsnak }) => mainsnak.property),
  });
  const has = (property, value, rank) => statement(snak(property, value), rank);
  const day = (text) => date(`+${text}`, 11);
  const since = (text) => statement(snak('P39', link('Q9')), 'normal', snak('P580', day(text)));
  const { run, entries } = graphOf(
    [
      item(
        'Q1',
        has('P2044', amount('+1000', METRE)),
        has('P2130', amount('+5', DOLLAR)),
        since('2015-01-01'),
      ),
      item(
        'Q2',
        has('P2044', amount('+2000', FOOT), 'preferred'),
        has('P2044', amount('+2000', METRE)),
        has('P2130', amount('+4', EURO)),
        since('1815-01-01'),
        has('P570', day('1850-01-01')),
      ),
      item('Q3', has('P569', day('1700-01-01'))),
    ],
    'wikidata',
  );
  const pair = (property) => `wd:Q1 wdt:${property} ?v . wd:Q2 wdt:${property} ?w`;
  const HIGHEST = 'SELECT ?a { ?a wdt:P2044 ?v } ORDER BY DESC(?v) LIMIT 1';
  const NO_ANSWER = 'Wikidata has no answer to that.';

  test.for([
    ['compare metres with feet', `ASK { ${pair('P2044')} FILTER(?v > ?w) }`, 'Yes'],
    ['subtract feet from metres', `SELECT ?a { ${pair('P2044')} BIND(?v - ?w AS ?a) }`, `390.4 ${METRE}`],
    ['add feet to metres', 'SELECT (SUM(?v) AS ?a) { ?s wdt:P2044 ?v }', `1,609.6 ${METRE}`],
    ['rank by the unit of the best statement', HIGHEST, 'Q1'],
    ['do not compare dollars with euros', `ASK { ${pair('P2130')} FILTER(?v > ?w) }`, NO_ANSWER],
    ['do not call a missing value smaller', `ASK { ${pair('P2048')} FILTER(?v > ?w) }`, NO_ANSWER],
    ['let no one live for centuries', 'ASK { FILTER NOT EXISTS { wd:Q3 wdt:P570 ?v } }', 'No'],
    [
      'keep open only the term of the living',
      'SELECT ?a { ?a p:P39 ?st . ?st pq:P580 ?s . ?st pq:P582 ?e FILTER(YEAR(?s) <= 2020 && YEAR(?e) >= 2020) }',
      'Q1',
    ],
  ])('%s', async ([, sparql, text]) => expect((await run(sparql)).text).toBe(text));

  // An engine may start from any triple, and every best statement of the graph matches this one.
  test("check a ranked statement's rank in a filter, after the triples that find it", () => {
    const [lookup] = executableQuery(parseQuery(HIGHEST), new Map(), entries).where.filter(
      ({ kind }) => kind === 'optional',
    );
    const printed = lookup.patterns.map(printPattern);
    expect(printed[0]).toMatch(/^\?a p:P2044 /);
    expect(printed.filter((text) => text.includes('BestRank'))).toEqual([
      expect.stringMatching(/^FILTER\(EXISTS /),
    ]);
  });
});

test('any query can be worded, drawn, guarded and shown, and its reading hides no entity', () =>
  fc.assert(
    fc.property(queries, (query) => {
      const reading = describeQuery(query, new Map());
      for (const id of entitiesOf(select([], query.where))) expect(reading).toContain(id);
      const { nodes, edges } = diagramOf(query, new Map(), new Map());
      expect(nodes.map(({ id }) => id)).toEqual(
        expect.arrayContaining(edges.flatMap(({ from, to }) => [from, to])),
      );
      expect(() => [printSparql(executableQuery(query, new Map(), new Map())), rowsOf(query)]).not.toThrow();
    }),
    { seed: 1, numRuns: 200 },
  ));
