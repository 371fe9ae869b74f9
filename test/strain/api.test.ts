/** No request gives a 500. The public routes are fuzzed from the OpenAPI document, and held to it. */
import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { runExport } from '../../cli/commands/export.ts';
import { Quiddity } from '../../client/index.ts';
import { annotated } from '../review/support.ts';
import { startProduct } from '../support/product.ts';
import { damagedJson, damagedText, fuzz, oddText, oddValue, TIMEOUT } from './mutations.ts';
import { QUERIES, QUERY_WORDS } from './samples.ts';

vi.setConfig({ testTimeout: TIMEOUT });

let product;
beforeAll(async () => void (product = await startProduct()));
afterAll(() => product.close());

const mostly = (usual, odd) => fc.oneof({ arbitrary: usual, weight: 4 }, { arbitrary: odd, weight: 1 });

function valuesOf({ type, properties = {}, required = [], examples }) {
  if (type === 'boolean') return mostly(fc.boolean(), oddValue);
  if (type !== 'object')
    return mostly(
      examples ? fc.oneof(fc.constantFrom(...examples), damagedText(examples)) : oddText,
      oddValue,
    );
  const fields = Object.entries(properties).map(([name, schema]) => [name, valuesOf(schema)]);
  return mostly(fc.record(Object.fromEntries(fields), { requiredKeys: required }), oddValue);
}

const textOf = (value) => (typeof value === 'string' ? value.toWellFormed() : JSON.stringify(value));
const formOf = (fields) =>
  new URLSearchParams(Object.entries(fields ?? {}).map(([name, value]) => [name, textOf(value)]));

function requestsOf(template, { parameters, requestBody }) {
  const inPlace = (place) => {
    const named = parameters.filter((each) => each.in === place);
    return valuesOf({
      type: 'object',
      properties: Object.fromEntries(named.map(({ name, schema }) => [name, schema])),
      required: named.filter(({ required }) => required).map(({ name }) => name),
    });
  };
  const [[type, { schema }] = [undefined, {}]] = Object.entries(requestBody?.content ?? {});
  const written =
    schema && valuesOf(schema).map((body) => (/json/.test(type) ? JSON.stringify(body) : `${formOf(body)}`));
  // The prefix keeps a value from naming another route.
  const address = ([path, query]) =>
    `${template.replace(/{(\w+)}/g, (_, name) => `x${encodeURIComponent(textOf(path?.[name] ?? ''))}`)}?${formOf(query)}`;
  return fc.record({
    path: fc.tuple(inPlace('path'), inPlace('query')).map(address),
    body: written ? mostly(written, oddText) : fc.constant(undefined),
  });
}

test('every reply of a public route is one that the document describes', async () => {
  const { paths, components } = await (await fetch(`${product.url}/api/openapi.json`)).json();
  const ajv = new Ajv2020({ strict: false });
  for (const [template, operations] of Object.entries(paths)) {
    for (const [method, operation] of Object.entries(operations)) {
      const validators = {};
      const property = fc.asyncProperty(requestsOf(template, operation), async ({ path, body }) => {
        fc.pre(path.length < 8000);
        const response = await fetch(product.url + path, { method, body });
        expect(response.status).toBeLessThan(500);
        const { schema } = operation.responses[response.status].content[response.headers.get('content-type')];
        const validate = (validators[response.status] ??= ajv.compile({ ...schema, components }));
        validate(await response.json());
        expect(validate.errors).toBeNull();
      });
      await fuzz(property, operation.parameters.length > 0 || operation.requestBody ? 15 : 1);
    }
  }
});

const question = 'Where was Ada born?';
const mentions = [{ slot: '<sbj_1>', start: 10, end: 13 }];
const annotation = annotated(question, QUERIES[0], mentions);
const target = { key: 'fuzzed-key', caseId: 1 };
const call = { name: 'ask', arguments: { question, execute: false } };

/** The routes that the document leaves out, each with a request that it takes. */
const OTHER_ROUTES = {
  'POST /api/feedback': { question, verdict: 'wrong', pick: 'a' },
  'POST /api/review/next': { filter: { source: 'starter', state: 'predicted' }, count: 1, holding: [1] },
  'POST /api/review/reviews': { ...target, verdict: 'accept', annotation },
  'POST /api/review/undo': { key: target.key },
  'POST /api/review/comments': { ...target, text: 'Why?' },
  'POST /api/review/preview': { annotation: annotated(question, QUERIES[1]) },
  'GET /api/review/search': { q: 'Ada', type: 'item' },
  'GET /api/review/labels': { ids: 'Q1,P19' },
  'GET /api/review/readings': { q: question },
  'GET /api/curate/cases': { state: 'accepted', gold: 'true', q: question, after: '1' },
  'POST /api/curate/rulings': { ...target, key: 'fuzzed-ruling', verdict: 'accept', annotation },
  'POST /api/curate/names': { ids: ['Q1'] },
  'POST /api/curate/cases': {
    licence: 'CC0-1.0',
    cases: [{ source: 's', id: '1', question, split: 'test', queries: QUERIES.slice(0, 3), mentions }],
  },
  'POST /api/curate/cleanings': { counts: [{ source: 's', action: 'dropped', reason: 'r', cases: 1 }] },
  'PUT /api/curate/settings': { reviewsNeeded: 1 },
  'GET /api/users': { name: 'a', after: 'b' },
  'POST /api/keys': { name: 'a', scope: 'ask' },
  'POST /mcp': { jsonrpc: '2.0', id: 1, method: 'tools/call', params: call },
};

async function send(route, fields) {
  const [method, path] = route.split(' ');
  const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
  const response = await (method === 'GET'
    ? fetch(`${product.url}${path}?${`${formOf(fields)}`.slice(0, 8000)}`)
    : fetch(product.url + path, { method, headers, body: JSON.stringify(fields) }));
  const text = await response.text();
  expect(response.status, text).toBeLessThan(500);
  return response.status;
}

test.each(Object.entries(OTHER_ROUTES))('%s', async (route, sample) => {
  expect(await send(route, sample)).toBeLessThan(300);
  await fuzz(
    fc.asyncProperty(damagedJson([sample]), async (fields) => void (await send(route, fields))),
    15,
  );
});

test('whatever queries were stored can still be listed and exported', async () => {
  let count = 0;
  const store = async (queries) => {
    const cases = queries.map((sparql) => ({
      source: 's',
      id: '1',
      question: `Which ${count++}?`,
      queries: [sparql],
      mentions,
    }));
    await send('POST /api/curate/cases', { cases });
  };
  await fuzz(fc.asyncProperty(fc.array(damagedText(QUERIES, QUERY_WORDS), { minLength: 20 }), store), 5);
  expect(await send('GET /api/progress')).toBe(200);
  const { version } = await runExport(product.url, () => {});
  const client = new Quiddity(product.url);
  expect(await client.datasets()).toMatchObject({ latest: version, failure: null });
  const { splits } = await client.manifest();
  const { questions } = await (await client.download(version, 'normalized/train.json')).json();
  expect(questions).toHaveLength(splits.train);
});
