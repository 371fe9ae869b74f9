import { setTimeout } from 'node:timers/promises';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { parseQuery } from '../../core/query/parse.ts';
import { printQuery } from '../../core/query/print.ts';
import { deriveTemplate } from '../../core/query/template.ts';
import { quiddity, scratchFolder, startProduct } from '../support/product.ts';
import { inCache, NEW_HAMLET, startWikidata } from './world.ts';

let wikidata, product, atStart;

beforeAll(async () => {
  wikidata = await startWikidata();
  product = await startProduct({ ...wikidata.options, variables: { ANSWER_CACHE: false } });
  atStart = wikidata.count();
});
afterAll(() => Promise.all([product.close(), wikidata.close()]));
beforeEach(() => {
  inCache(product.state, 'DELETE FROM replies');
  wikidata.faultFor = undefined;
  wikidata.count();
});

const get = async (path) => (await fetch(product.url + path)).json();

/** Runs a query that no model had to write, as a reviewer's preview does. */
async function run(sparql, question = 'What is it?', mentions = {}) {
  const { template, values } = deriveTemplate(parseQuery(sparql));
  const slots = [...values].map(([slot, value]) => {
    const start = mentions[slot] ? question.indexOf(mentions[slot]) : null;
    return { slot, value, start, end: mentions[slot] ? start + mentions[slot].length : null };
  });
  const body = JSON.stringify({ annotation: { question, template: printQuery(template), slots } });
  const preview = await (await fetch(`${product.url}/api/review/preview`, { method: 'POST', body })).json();
  expect(preview).toMatchObject({ failure: null });
  return preview.answer;
}

describe('names', () => {
  test('an entity that only Wikidata knows is found, and a `mul` label is shown', async () => {
    expect(await product.ask('Where was Ines Talverro born?')).toMatchObject({
      status: 'answered',
      text: 'Velmora',
      graph: 'wikidata',
      notes: [],
    });
  });

  test('no starter fact is used', async () => {
    expect(await product.ask('Where was Gabriela Mistral born?')).toMatchObject({ text: 'Oldhaven' });
  });

  test('the lexicon’s Mercury does not hide Wikidata’s', async () => {
    expect(await product.ask('What is the atomic number of mercury?')).toMatchObject({
      text: '80',
      slots: [{ value: 'Q900001' }],
    });
  });

  test.each(['Ines Talvero', 'Talverro'])('“%s” is found by the full-text search', async (name) => {
    expect(await product.ask(`Where was ${name} born?`)).toMatchObject({ slots: [{ value: 'Q900012' }] });
  });

  test('a name that Wikidata lacks is unknown', async () => {
    expect(await product.ask('Where was Zorblat Quuxington born?')).toMatchObject({
      status: 'unsure',
      unknown: ['Zorblat Quuxington'],
    });
  });

  test('the lexicon’s id of a merged item is replaced', async () => {
    expect(await product.ask('Who is the author of Hamlet?')).toMatchObject({
      text: 'William Shakespeare',
      sparql: expect.stringContaining(`wd:${NEW_HAMLET} `),
      slots: [{ value: NEW_HAMLET, label: 'The Danish Prince' }],
    });
  });

  test('reviewers search Wikidata’s items and properties', async () => {
    expect(await get('/api/review/search?type=item&q=Ines%20Tal')).toMatchObject([
      { id: 'Q900012', description: 'writer' },
    ]);
    expect(await get('/api/review/search?type=property&q=favourite')).toMatchObject([
      { id: 'P900040', datatype: 'wikibase-item' },
    ]);
    expect(wikidata.count()).toEqual({ search: 1 });
  });
});

describe('values', () => {
  test.each([
    ['a deprecated statement', 'wd:Q900012 p:P19 ?s . ?s ps:P19 ?x', 'Velmora'],
    ['a preferred statement', 'wd:Q900014 wdt:P19 ?x', 'Velmora'],
    ['an unknown value', 'wd:Q900013 wdt:P19 ?x', 'Wikidata has no answer to that.'],
    ['a BCE date', 'wd:Q900013 wdt:P569 ?x', '63 BCE'],
    ['a redirect', 'wd:Q41567 wdt:P50 ?x', 'William Shakespeare'],
  ])('%s', async (_, where, text) => {
    expect(await run(`SELECT ?x WHERE { ${where} }`)).toMatchObject({ text });
  });

  test('QLever’s count is a number, and none is 0', async () => {
    const { rows } = await run('SELECT (COUNT(?x) AS ?n) WHERE { wd:Q900012 wdt:P40 ?x }');
    expect(rows).toMatchObject([[{ type: 'number', value: '0' }]]);
  });

  test('feet and metres are ranked and compared as lengths', async () => {
    const crags = 'SELECT ?x WHERE { ?x wdt:P31 wd:Q900030 . ?x wdt:P2044 ?h';
    expect(await run(`${crags} } ORDER BY DESC(?h) LIMIT 1`)).toMatchObject({ text: 'Metrecrag' });
    const higher = await run(`${crags} FILTER(?h > 10000) }`, 'Which crags are over 10000 feet?', {
      '<num>': '10000',
    });
    expect(higher).toMatchObject({ text: 'Metrecrag' });
  });

  test('a year BC in a question is that year', async () => {
    const sparql = 'SELECT ?x WHERE { ?x wdt:P569 ?d FILTER(YEAR(?d) = 63) }';
    expect((await run(sparql, 'Who was born in 63 BC?', { '<num>': '63' })).text).toContain('Orsolo Brandt');
  });
});

describe('requests', () => {
  const QUESTION = 'Where was Maren Okkels born?';

  test('the property names come in one query at the start', () => {
    expect(atStart).toEqual({ properties: 1 });
  });

  test('a question costs one round of searches, a probe, a query and a fetch of labels, and then nothing', async () => {
    const first = await product.ask(QUESTION);
    const kinds = wikidata.calls.map(({ kind }) => kind).join(' ');
    expect(kinds).toMatch(/^(search )+(probe )?query labels$/);
    expect(new Set(wikidata.calls.splice(0).map(({ userAgent }) => userAgent))).toEqual(
      new Set(['Quiddity/1.0 (operator@example.org)']),
    );
    expect(await product.ask(QUESTION)).toEqual(first);
    expect(wikidata.calls).toEqual([]);
  });

  test('identical questions in flight share their work', async () => {
    await product.ask(QUESTION);
    const alone = wikidata.count();
    inCache(product.state, 'DELETE FROM replies');
    wikidata.faultFor = () => (response, body) => setTimeout(300).then(() => response.end(body));
    const url = `${product.url}/api/ask?${new URLSearchParams({ q: QUESTION })}`;
    const responses = await Promise.all(Array.from({ length: 8 }, () => fetch(url)));
    expect(await Promise.all(responses.map((each) => each.json()))).toMatchObject(
      Array(8).fill({ text: 'Velmora' }),
    );
    expect(wikidata.count()).toEqual(alone);
    expect(responses.filter(({ headers }) => headers.get('server-timing').includes('encode'))).toHaveLength(
      1,
    );
  });

  test('an expired reply is fetched again', async () => {
    await product.ask(QUESTION);
    const first = wikidata.count();
    inCache(product.state, 'UPDATE replies SET expires = 1');
    await product.ask(QUESTION);
    expect(wikidata.count()).toEqual(first);
  });

  test('with execute: false, no SPARQL endpoint is contacted', async () => {
    expect(await product.ask(QUESTION, { execute: false })).toMatchObject({ status: 'parsed' });
    expect(wikidata.calls.filter(({ service }) => service !== 'api')).toEqual([]);
  });

  test('no word of a question is stored', async () => {
    await product.ask('Where was Zorblat Quuxington born?');
    const rows = inCache(product.state, 'SELECT * FROM replies');
    expect(rows.length).toBeGreaterThan(0);
    expect(JSON.stringify(rows)).not.toMatch(/zorblat|quux|where/i);
  });

  test('health checks share their requests', async () => {
    for (let times = 0; times < 3; times++)
      expect(await get('/api/health')).toMatchObject({ status: 'ok', graph: 'wikidata' });
    expect(wikidata.count()).toEqual({ search: 1, query: 1 });
  });
});

describe('quiddity ask --live', () => {
  const ask = (state) => {
    const { contact, wikidataApi, sparql } = wikidata.options;
    const flags = [
      '--live',
      '--contact',
      contact,
      '--wikidata-api',
      wikidataApi,
      ...sparql.flatMap((url) => ['--sparql', url]),
    ];
    return quiddity('ask', 'Where was Ines Talverro born?', ...flags, '--state', state);
  };

  test('keeps its cache from one run to the next, and its upkeep drops what has expired', async () => {
    const state = scratchFolder();
    expect(await ask(state)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^Velmora/),
      stderr: '',
    });
    wikidata.count();
    inCache(state, "INSERT INTO replies VALUES ('old', '1', 1)");
    inCache(state, 'UPDATE properties SET fetched = 1');
    expect(await ask(state)).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Velmora/) });
    expect(wikidata.count()).toEqual({ properties: 1 });
    expect(inCache(state, "SELECT * FROM replies WHERE key = 'old'")).toEqual([]);
  }, 180_000);

  test('runs beside a server on the same state folder', async () => {
    expect(await ask(product.state)).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Velmora/) });
  });

  test.each([
    [['--live'], '--live needs --contact'],
    [['--contact', 'me@example.org'], 'need --live'],
  ])('refuses %j', async (flags, message) => {
    const { wikidataApi, sparql } = wikidata.options;
    const result = await quiddity(
      'ask',
      'Who?',
      ...flags,
      '--wikidata-api',
      wikidataApi,
      '--sparql',
      sparql[0],
      '--state',
      scratchFolder(),
    );
    expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
    expect(wikidata.calls).toEqual([]);
  });
});
