import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startProduct } from '../support/product.ts';

const QUESTION = 'Where was Gabriela Mistral born?';
const VICUNA = { answer: { type: 'uri', value: 'http://www.wikidata.org/entity/Q201007' } };

let product;
let respond;
let requests = 0;
const endpoint = createServer((_, response) => {
  requests++;
  respond(response);
});

beforeAll(async () => {
  await once(endpoint.listen(0, '127.0.0.1'), 'listening');
  product = await startProduct({
    sparql: [`http://127.0.0.1:${endpoint.address().port}/sparql`],
    variables: { ANSWER_CACHE: false },
  });
});
afterAll(() => Promise.all([product.close(), endpoint.close()]));

test('with execute: false, the endpoint is not contacted', async () => {
  expect(await product.ask(QUESTION, { execute: false })).toMatchObject({
    status: 'parsed',
    rows: [],
    executed: null,
  });
  expect(requests).toBe(0);
});

test('a named endpoint answers', async () => {
  respond = (response) => response.end(JSON.stringify({ results: { bindings: [VICUNA] } }));
  expect(await product.ask(QUESTION)).toMatchObject({ text: 'Vicuña', graph: 'imported' });
});

test.each([
  ['fails', 502, (response) => response.writeHead(500).end('broken')],
  ['times out', 504, (response) => response.writeHead(504).end()],
  ['sends a page', 502, (response) => response.end('<html>')],
  ['sends other JSON', 502, (response) => response.end('{}')],
  ['is cut short', 502, (response) => response.end('{"results": {"bindings": [')],
  ['hangs up', 503, (response) => response.destroy()],
])('an endpoint that %s gives a %i that still carries the query', async (_, status, behaviour) => {
  respond = behaviour;
  expect(await product.ask(QUESTION)).toMatchObject({
    status,
    sparql: expect.stringContaining('wd:Q80871 wdt:P19'),
  });
  const health = await fetch(`${product.url}/api/health`);
  expect([health.status, await health.json()]).toMatchObject([
    200,
    { status: 'degraded', degraded: [expect.stringMatching(/^Graph/)] },
  ]);
});
