/** The public routes as their own clients call them, with every reply held to the OpenAPI document. */
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Validator } from '@seriousme/openapi-schema-validator';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startProduct } from '../support/product.ts';

const MISTRAL = 'Where was Gabriela Mistral born?';
const UNKNOWN = 'Where was Zxqvy Wrtplk born?';
const DATASET = 'https://www.wikidata.org/';
const FORM = { 'content-type': 'application/x-www-form-urlencoded' };

let product, document, ajv;
beforeAll(async () => {
  product = await startProduct();
  document = await (await fetch(`${product.url}/api/openapi.json`)).json();
  ajv = new Ajv2020({ strict: false });
});
afterAll(() => product.close());

/** Fails unless the document has the reply's status and type, and its schema admits the body. */
async function call(path, init = {}, url = product.url) {
  const response = await fetch(url + path, init);
  const operation = document.paths[path.split('?')[0]][init.method?.toLowerCase() ?? 'get'];
  const { schema } = operation.responses[response.status].content[response.headers.get('content-type')];
  const body = await response.json();
  ajv.validate({ ...schema, components: document.components }, body);
  expect(ajv.errors).toBeNull();
  return body;
}

const ask = (body) => call('/api/ask', { method: 'POST', body: JSON.stringify(body) });
const qald = (body) => call('/api/qald', { method: 'POST', headers: FORM, body });
const gerbil = async (question, lang = 'en') => (await qald(`query=${question}&lang=${lang}`)).questions[0];
const text2sparql = (fields) => call(`/api/text2sparql?${new URLSearchParams(fields)}`);

describe('the OpenAPI document', () => {
  test('is valid, and its references resolve', async () => {
    const validator = new Validator();
    expect(await validator.validate(structuredClone(document))).toEqual({ valid: true });
    expect(validator.resolveRefs().paths['/api/ask'].post.responses[200].content).toMatchObject({
      'application/json': { schema: { properties: { rows: { type: 'array' } } } },
    });
  });

  test('admits each kind of reply', async () => {
    const replies = [];
    for (const question of [
      MISTRAL,
      UNKNOWN,
      'Was Victor Hugo a poet?',
      'When was Gabriela Mistral born?',
      '你好',
    ])
      replies.push(await ask({ question }));
    replies.push(await call(`/api/ask?execute=false&q=${MISTRAL}`), await call('/api/health'));
    replies.push(await ask({}), await ask({ question: 'x'.repeat(20_000) }), await call('/api/ask'));
    expect(replies.map(({ status }) => status)).toEqual([
      ...['answered', 'unsure', 'answered', 'answered', 'unsure', 'parsed', 'ok'],
      ...[400, 413, 400],
    ]);
  });

  test('admits the requests that the route does, and no others', async () => {
    const { schema } = document.paths['/api/ask'].post.requestBody.content['application/json'];
    const questions = [MISTRAL, '', 7, null, undefined, '😀'.repeat(500), '😀'.repeat(501)];
    const bodies = [
      ...questions.map((question) => ({ question })),
      ...[{ execute: false }, { execute: 'no' }, { pick: 1 }, { other: 1 }].map((rest) => ({
        question: MISTRAL,
        ...rest,
      })),
    ];
    for (const body of bodies) {
      const isAdmitted = (await ask(body)).status !== 400;
      expect([body, ajv.validate(schema, body)]).toEqual([body, isAdmitted]);
    }
  });
});

describe('GERBIL', () => {
  test('gets the query, and the answer as IRIs with no label', async () => {
    expect(await gerbil(MISTRAL)).toEqual({
      id: '1',
      question: [{ language: 'en', string: MISTRAL }],
      query: { sparql: (await product.ask(MISTRAL)).sparql },
      answers: [
        {
          head: { vars: ['answer'] },
          results: {
            bindings: [{ answer: { type: 'uri', value: 'http://www.wikidata.org/entity/Q201007' } }],
          },
        },
      ],
    });
  });

  test('gets a date as the graph spells it, with no column for its precision', async () => {
    const [{ results }] = (await gerbil('When was Gabriela Mistral born?')).answers;
    const datatype = 'http://www.w3.org/2001/XMLSchema#dateTime';
    expect(results.bindings).toEqual([
      { answer: { type: 'literal', datatype, value: '1889-04-07T00:00:00Z' } },
    ]);
  });

  test('gets a yes as a boolean', async () => {
    expect((await gerbil('Was Victor Hugo a poet?')).answers).toEqual([{ head: {}, boolean: true }]);
  });

  test('gets the whole of a list that a reply cuts', async () => {
    const question = 'List all countries.';
    expect(await product.ask(question)).toMatchObject({ truncated: true });
    expect((await gerbil(question)).answers[0].results.bindings.length).toBeGreaterThan(101);
  });

  test.each([
    'Who founded AT&T?',
    'Who designed C++?',
    'Is 50%25 of it x&lang=de or 5%?',
    'Where is Vicuña?',
  ])('sends "%s" unencoded, and others encoded', async (string) => {
    expect((await gerbil(string)).question).toEqual([{ language: 'en', string }]);
    const { questions } = await qald(new URLSearchParams({ lang: 'en', query: string }));
    expect(questions[0].question).toEqual([{ language: 'en', string }]);
  });

  test('is told of no answer with 200, so that its run goes on', async () => {
    for (const { answers } of [await gerbil(UNKNOWN), await gerbil(MISTRAL, 'de')])
      expect(answers).toEqual([{ head: { vars: [] }, results: { bindings: [] } }]);
  });

  test.each(['', 'lang=en', 'query=&lang=en', '{"query": "Who is it?"}', `query=${'a '.repeat(300)}`])(
    'is refused bad body %#',
    async (body) => expect(await qald(body)).toMatchObject({ status: 400 }),
  );
});

describe('TEXT2SPARQL', () => {
  test('gets three strings', async () => {
    const { sparql } = await product.ask(MISTRAL, { execute: false });
    for (const [question, query] of [
      [MISTRAL, sparql],
      ['你好', ''],
    ])
      expect(await text2sparql({ dataset: DATASET, question })).toEqual({
        dataset: DATASET,
        question,
        query,
      });
  });

  test('is refused another dataset, and a missing field', async () => {
    const dataset = 'https://text2sparql.aksw.org/2025/dbpedia/';
    expect(await text2sparql({ dataset, question: MISTRAL })).toMatchObject({ status: 404 });
    expect(await text2sparql({ question: MISTRAL })).toMatchObject({ status: 400 });
    expect(await text2sparql({ dataset: DATASET })).toMatchObject({ status: 400 });
  });
});

async function connect(url, mode) {
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } });
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url)));
  onTestFinished(() => client.close());
  return client;
}

describe.each([
  ['2026-07-28', { pin: '2026-07-28' }],
  ['2025-11-25', 'legacy'],
])("the MCP SDK's client, at revision %s", (revision, mode) => {
  test('finds the tool and gets an answer that fits its schema', async () => {
    const client = await connect(product.url, mode);
    expect(client.getNegotiatedProtocolVersion()).toBe(revision);
    expect((await client.listTools()).tools).toMatchObject([
      { name: 'ask', inputSchema: { required: ['question'] }, outputSchema: { type: 'object' } },
    ]);
    const { content, structuredContent } = await client.callTool({
      name: 'ask',
      arguments: { question: MISTRAL },
    });
    expect(structuredContent).toMatchObject({ status: 'answered', text: 'Vicuña' });
    expect(JSON.parse(content[0].text)).toEqual(structuredContent);
  });

  test('is told the cause of a bad call', async () => {
    const client = await connect(product.url, mode);
    for (const [given, cause] of [
      [{ question: ' ' }, 'The question is empty.'],
      [{ question: MISTRAL, pick: 'none' }, 'no such reading'],
    ]) {
      const result = await client.callTool({ name: 'ask', arguments: given });
      expect(result).toMatchObject({ isError: true, content: [{ text: expect.stringContaining(cause) }] });
    }
  });
});

test('/mcp refuses a batch, a broken message and a stream', async () => {
  const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
  for (const body of [
    ' [{"jsonrpc":"2.0","id":1,"method":"ping"}]',
    '\uFEFF[{"jsonrpc":"2.0","id":1,"method":"ping"}]',
    '{',
    '',
  ])
    expect((await fetch(`${product.url}/mcp`, { method: 'POST', headers, body })).status).toBe(400);
  expect((await fetch(`${product.url}/mcp`, { headers })).status).toBe(405);
});

test('an outage is an error with the query in every protocol, never an empty answer', async () => {
  const down = await startProduct({ sparql: [`${product.url}/api/no-graph-here`] });
  onTestFinished(() => down.close());
  const problem = await call(
    '/api/qald',
    { method: 'POST', headers: FORM, body: `query=${MISTRAL}` },
    down.url,
  );
  expect(problem).toMatchObject({ status: 502, sparql: expect.stringContaining('wd:Q80871') });
  const client = await connect(down.url, 'auto');
  expect(await client.callTool({ name: 'ask', arguments: { question: MISTRAL } })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining(problem.sparql) }],
  });
});
