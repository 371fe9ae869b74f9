/** Whatever Wikidata does, the reply is right or names the cause, and the next one is right. */
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { askServer } from '../../cli/client.ts';
import { startProduct } from '../support/product.ts';
import { inCache, startWikidata } from './world.ts';

/** The lexicon knows the first name, and not the second. */
const KNOWN = 'Where was Gabriela Mistral born?';
const UNKNOWN = 'Where was Ines Talverro born?';
const KNOWN_QUERY = expect.stringContaining('wd:Q80871 wdt:P19');

const reply =
  (status, body = '', headers = {}) =>
  (response) =>
    response.writeHead(status, headers).end(body);
const half = (body) => body.slice(0, body.length / 2);
const TIMEOUT = 'java.util.concurrent.TimeoutException';

// A slow service here never answers, so a reply of any kind shows that the deadline held.
const FAULTS = [
  ['is slow', 504, /took too long/, () => {}],
  ['refuses', 503, /cannot be reached/, (response) => response.destroy()],
  ['sends 429', 503, /status 429/, reply(429, 'Too many requests', { 'retry-after': '1' })],
  ['sends 500', 502, /status 500/, reply(500, 'Internal error')],
  ['sends HTML', 502, /web page/, reply(200, '<!DOCTYPE html><title>Wikimedia Error</title>')],
  ['truncates a 200', 502, /cut-off/, (response, body) => response.end(half(body))],
  [
    'hangs up in a 200',
    502,
    /cut its reply short/,
    (response, body) => response.write(half(body), () => response.destroy()),
  ],
  [
    'sends the wrong shape',
    502,
    /wrong shape|SPARQL results/,
    reply(200, '{"search":[7],"results":{"bindings":[{"answer":7}]}}'),
  ],
];
const API_FAULTS = [
  ...FAULTS,
  ['sends an error as 200', 503, /too-busy/, reply(200, '{"error":{"code":"cirrussearch-too-busy-error"}}')],
];
const SPARQL_FAULTS = [
  ...FAULTS,
  ['stalls in a 200', 504, /took too long/, (response, body) => response.write(half(body))],
  ['times out as Blazegraph', 504, /took too long/, (response, body) => response.end(half(body) + TIMEOUT)],
  [
    'times out as QLever',
    504,
    /took too long/,
    reply(429, '{"status":"ERROR","exception":"Operation timed out"}'),
  ],
  [
    'fails during output as QLever',
    502,
    /cut-off/,
    (response, body) => response.end(`${body}\n!!!!>># An error`),
  ],
  ['answers yes to a list', 502, /SPARQL results/, reply(200, '{"head":{},"boolean":true}')],
];

let wikidata, product;

beforeAll(async () => {
  wikidata = await startWikidata();
  product = await startProduct({
    ...wikidata.options,
    variables: { WIKIDATA_DEADLINE_SECONDS: 3, ANSWER_CACHE: false },
  });
  await product.ask(KNOWN);
});
afterAll(() => Promise.all([product.close(), wikidata.close()]));
beforeEach(() => inCache(product.state, 'DELETE FROM replies'));

async function expectRecovery(question, text) {
  wikidata.faultFor = undefined;
  await expect
    .poll(() => product.ask(question), { timeout: 20_000, interval: 200 })
    .toMatchObject({ text, notes: [] });
}

describe.each(API_FAULTS)('when the API %s', (_, status, cause, fault) => {
  test('a name is not called unknown, and one in the lexicon is answered with a note', async () => {
    wikidata.faultFor = ({ service }) => service === 'api' && fault;
    expect(await Promise.all([product.ask(UNKNOWN), product.ask(KNOWN)])).toMatchObject([
      { status, detail: expect.stringMatching(cause) },
      // The answer's label could not be fetched either.
      { status: 'answered', text: 'Q900011', notes: [expect.stringMatching(cause)] },
    ]);
    await expectRecovery(UNKNOWN, 'Velmora');
    await expectRecovery(KNOWN, 'Oldhaven');
  });
});

test.each(API_FAULTS.slice(1))(
  'when only the fetch of labels %s, the answer stands',
  async (_, __, cause, fault) => {
    wikidata.faultFor = ({ kind }) => kind === 'labels' && fault;
    expect(await product.ask(UNKNOWN)).toMatchObject({
      rows: [[{ value: 'Q900010' }]],
      notes: [expect.stringMatching(cause)],
    });
    await expectRecovery(UNKNOWN, 'Velmora');
  },
);

test.each(SPARQL_FAULTS)(
  'when every query service %s, the reply is a %i with the query',
  async (_, status, cause, fault) => {
    wikidata.faultFor = ({ service }) => service !== 'api' && fault;
    expect(await product.ask(KNOWN)).toMatchObject({
      status,
      detail: expect.stringMatching(cause),
      sparql: KNOWN_QUERY,
    });
    await expectRecovery(KNOWN, 'Oldhaven');
  },
);

test.each(SPARQL_FAULTS)('when the first query service %s, the second answers', async (_, __, ___, fault) => {
  wikidata.faultFor = ({ service }) => service === 'qlever' && fault;
  expect(await product.ask(KNOWN)).toMatchObject({ text: 'Oldhaven', notes: [] });
});

test('when the search is down, the lexicon’s namesake does not make the answer empty', async () => {
  wikidata.faultFor = ({ service }) => service === 'api' && reply(503);
  expect(await product.ask('Who is the spouse of Venus?')).toMatchObject({ status: 503 });
});

test('a file of questions waits out a pause', async () => {
  wikidata.faultFor = ({ service }) =>
    service === 'api' &&
    ((response) => {
      wikidata.faultFor = undefined;
      reply(429, '', { 'retry-after': '2' })(response);
    });
  const request = { question: UNKNOWN, execute: true };
  expect(await askServer(product.url, request, { isPatient: true })).toMatchObject({
    rows: [[{ value: 'Q900010' }]],
  });
  await expectRecovery(UNKNOWN, 'Velmora');
});

test('when all of Wikidata is down, the reply has the query and the health has the causes', async () => {
  wikidata.faultFor = () => reply(503, '<html>');
  expect(await product.ask(KNOWN)).toMatchObject({ status: 503, sparql: KNOWN_QUERY });
  const health = await fetch(`${product.url}/api/health`);
  expect([health.status, await health.json()]).toMatchObject([
    200,
    {
      status: 'degraded',
      degraded: [expect.stringContaining('query service'), expect.stringContaining('API')],
    },
  ]);
  expect((await fetch(`${product.url}/api/review/search?type=item&q=Talverro`)).status).toBe(503);
});

test('without its cache, the server still answers', async () => {
  wikidata.faultFor = undefined;
  inCache(product.state, 'DROP TABLE properties');
  inCache(product.state, 'DROP TABLE replies');
  expect(await product.ask(UNKNOWN)).toMatchObject({ text: 'Velmora' });
  expect(await (await fetch(`${product.url}/api/health`)).json()).toMatchObject({
    degraded: [expect.stringMatching(/^Cache/)],
  });
});
