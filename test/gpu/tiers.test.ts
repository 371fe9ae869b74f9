import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { ROOT } from '../../cli/paths.ts';
import { UNCALIBRATED } from '../../core/model/confidence.ts';
import { FAULTS, standIn } from '../support/faults.ts';
import { quiddity, scratchFolder, startProduct } from '../support/product.ts';
import { bundleWith, greedyBeyond, scoring, startGpu, swapping } from './bundles.ts';

const QUESTION = 'Where was Gabriela Mistral born?';
const LONG_QUESTION = 'In which town or city was the poet Gabriela Mistral born?';
const DEADLINE_MS = 3000;

let gpu;
let tier;
/** The server behind the tier's URL, and what goes wrong on the way. */
let behind, fault, tamper;

beforeAll(async () => {
  gpu = await startGpu({ token: 'secret', models: await bundleWith(scoring(60)) });
  tier = await standIn(async ({ url, headers, body }, response) => {
    if (fault) return void fault(response);
    const answer = await fetch(`${behind.url}${url}`, {
      method: 'POST',
      headers: { authorization: headers.authorization },
      body,
    });
    const reply = await answer.json();
    response.statusCode = answer.status;
    for (const output of reply.outputs ?? []) tamper?.(output, url);
    return reply;
  });
});
beforeEach(() => {
  [behind, fault, tamper] = [gpu];
  tier.requests.length = 0;
});
afterAll(() => Promise.all([gpu.close(), tier.close()]));

const variables = (more) => ({
  GPU_URL: tier.url,
  GPU_TOKEN: 'secret',
  GPU_DEADLINE_MS: 30_000,
  ANSWER_CACHE: false,
  ...more,
});
const degraded = async ({ url }) => (await (await fetch(`${url}/api/health`)).json()).degraded;

async function productFor(options, more) {
  const product = await startProduct({ ...options, variables: variables(more) });
  onTestFinished(product.close);
  return product;
}

describe('the contract of both tiers', () => {
  let edge, moved;
  beforeAll(async () => {
    edge = await startProduct();
    moved = await startProduct({ variables: variables({ EDGE_MAX_IN_FLIGHT: 0 }) });
  });
  afterAll(() => Promise.all([edge.close(), moved.close()]));

  test.each([
    QUESTION,
    'Who wrote Hamlet?',
    'What is the capital of France?',
    'When was Marie Curie born?',
    'Was Gabriela Mistral a poet?',
    'What is the population of Chile?',
    'Who directed Jaws? 🦈',
    'Where was Zorblax Quuxington born?',
    '智利的首都是哪里',
    '?',
    'a '.repeat(200),
  ])('%s', async (question) => {
    const [here, there] = [await edge.ask(question), await moved.ask(question)];
    expect([here.model.tier, there.model]).toEqual(['edge', { tier: 'gpu', version: here.model.version }]);
    expect(Math.abs(there.confidence - here.confidence)).toBeLessThan(0.15);
    // Rounding may tip a reading that is in the balance.
    if (here.confidence > 0 && here.confidence < 0.6) return;
    const { status, text, rows, sparql, template, slots, unknown } = here;
    expect(there).toMatchObject({ status, text, rows, sparql, template, slots, unknown });
  });

  test('a question takes one request for each model', async () => {
    await moved.ask(QUESTION);
    const models = tier.requests
      .map(({ url }) => /quiddity-([a-z]+)/.exec(url)[1])
      .filter((name) => name !== 'bundle');
    expect(models).toEqual(['encoder', 'shapes', 'properties', 'tagger', 'ranker']);
  });

  test.each([
    ['a missing output', 'absent', (output) => (output.name = 'other')],
    ['too few numbers', 'tags', (output) => output.data.pop()],
    ['a null', 'states', (output) => (output.data[0] = null)],
    ['another shape', 'tags', (output) => output.shape.unshift(1)],
    ['an id beyond the vocabulary', 'properties', (output) => (output.data[0] = 1e6)],
    ['a probability over one', 'scores', (output) => (output.data[0] = 5)],
  ])('%s from the tier leaves the answer to the edge', async (_, name, change) => {
    tamper = (output) => output.name === name && change(output);
    expect(await moved.ask(QUESTION)).toMatchObject({ text: 'Vicuña', model: { tier: 'edge' } });
    tamper = undefined;
    expect((await moved.ask(QUESTION)).model.tier).toBe('gpu');
  });

  test('a tier that is given another bundle is read with that bundle’s vocabulary at once', async () => {
    await moved.ask(QUESTION);
    behind = await startGpu({ token: 'secret', models: await bundleWith({}, swapping('P17', 'P19')) });
    onTestFinished(behind.close);
    const reply = await moved.ask(QUESTION, { execute: false });
    expect(reply.model).toEqual({ tier: 'gpu', version: behind.version });
    expect(reply.template).toContain('P17');
  });
});

describe('an edge whose models do not load', () => {
  let models, product;
  beforeAll(async () => {
    models = await bundleWith({}, (folder) => writeFileSync(join(folder, 'encoder.onnx'), 'not a model'));
    product = await startProduct({ models, variables: variables({ GPU_DEADLINE_MS: DEADLINE_MS }) });
  });
  afterAll(() => product.close());

  const answers = () =>
    expect
      .poll(() => product.ask(QUESTION), { timeout: 20_000, interval: 500 })
      .toMatchObject({ text: 'Vicuña', model: { tier: 'gpu' } });

  test('is answered for by the tier', answers);

  test.each(FAULTS)(
    'gives 503 and both causes when the tier %s, and then recovers',
    async (_, cause, behaviour) => {
      fault = behaviour;
      const response = await fetch(`${product.url}/api/ask?q=${QUESTION}`);
      const { detail } = await response.json();
      expect([response.status, response.headers.get('retry-after')]).toEqual([503, '30']);
      expect(detail).toContain(cause);
      expect(detail).toContain('could not be loaded');
      expect(detail).not.toContain('secret');
      expect(tier.requests).toHaveLength(1);
      fault = undefined;
      await answers();
    },
  );

  test('leaves the tier alone for as long as its Retry-After says', async () => {
    fault = (response) => response.writeHead(503, { 'retry-after': 2 }).end();
    await product.ask(QUESTION);
    fault = undefined;
    expect((await product.ask(QUESTION)).detail).toContain('rest');
    await answers();
  });

  test('leaves it alone after three failures in a row, and says so in its health', async () => {
    fault = (response) => response.writeHead(500).end();
    for (let asked = 0; asked < 5; asked++) expect((await product.ask(QUESTION)).status).toBe(503);
    expect(await degraded(product)).toContain('GPU tier: it answered with status 500.');
    expect(tier.requests).toHaveLength(3);
  });

  test.each([
    ['of another format', '"format": 2', '"format": 99', 'not of format'],
    ['whose vocabulary is not its manifest’s', '"P19"', '"P20"', 'checksum'],
  ])('does not use a bundle %s', async (_, from, to, cause) => {
    const fresh = await productFor({ models });
    tamper = (output) => (output.data[0] = output.data[0].replace(from, to));
    expect((await fresh.ask(QUESTION)).detail).toContain(cause);
    tamper = undefined;
    expect((await fresh.ask(QUESTION)).text).toBe('Vicuña');
  });
});

describe('an edge that is never sure, and runs out of memory on a long question', () => {
  let models;
  beforeAll(async () => {
    models = await bundleWith(
      { ...scoring(50), calibration: { ...UNCALIBRATED, intercept: -30 } },
      greedyBeyond(8),
    );
  });

  test('asks a stronger bundle, and keeps its own reply when the tier is down or unsure too', async () => {
    const product = await productFor({ models });
    expect(await product.ask(QUESTION)).toMatchObject({
      text: 'Vicuña',
      model: { tier: 'gpu', version: gpu.version },
    });
    expect(await product.ask('Where was Zorblax Quuxington born?')).toMatchObject({
      status: 'unsure',
      model: { tier: 'edge' },
    });
    fault = (response) => response.destroy();
    expect(await product.ask(QUESTION)).toMatchObject({
      status: 'unsure',
      sparql: expect.stringContaining('P19'),
      model: { tier: 'edge' },
    });
  });

  test('does not ask a bundle that is no stronger, but moves the question that it cannot run', async () => {
    const product = await productFor({ models });
    tamper = (output) =>
      output.name === 'text' && (output.data[0] = output.data[0].replace('"int8": 60', '"int8": 50.5'));
    expect(await product.ask(QUESTION)).toMatchObject({ status: 'unsure', model: { tier: 'edge' } });
    expect(tier.requests).toHaveLength(1);
    expect((await product.ask(LONG_QUESTION)).model.tier).toBe('gpu');
    expect((await product.ask(QUESTION)).model.tier).toBe('edge');
  });

  test('with no tier, gives 503 for that question only', async () => {
    const product = await productFor({ models }, { GPU_URL: '' });
    expect(await product.ask(LONG_QUESTION)).toMatchObject({
      status: 503,
      detail: expect.stringMatching(/tagger.*alloc/i),
    });
    expect((await product.ask(QUESTION)).status).toBe('unsure');
  });
});

test('a question moves while too many are in flight, and not after', async () => {
  const { promise: released, resolve: release } = Promise.withResolvers();
  const graph = await standIn(() => released.then(() => ({ results: { bindings: [] } })));
  onTestFinished(graph.close);
  const product = await productFor({ sparql: [graph.url] }, { EDGE_MAX_IN_FLIGHT: 1 });
  const tierOf = async (execute) => (await product.ask(QUESTION, { execute })).model.tier;
  const waiting = tierOf(true);
  while (graph.requests.length === 0) await sleep(20);
  expect(tier.requests).toEqual([]);
  expect(await tierOf(false)).toBe('gpu');
  release();
  expect([await waiting, await tierOf(false)]).toEqual(['edge', 'edge']);
});

test('a faulty setting switches the tier off, and health names it', async () => {
  const product = await productFor({}, { GPU_DEADLINE_MS: 'soon', EDGE_MAX_IN_FLIGHT: 0 });
  expect((await product.ask(QUESTION)).model.tier).toBe('edge');
  expect(await degraded(product)).toEqual([
    'GPU tier: GPU_DEADLINE_MS must be a whole number from 1 to 60000.',
  ]);
});

test('quiddity ask takes --gpu, with its token from the environment', async () => {
  process.env.GPU_TOKEN = 'secret';
  onTestFinished(() => void delete process.env.GPU_TOKEN);
  const options = [
    '--gpu',
    gpu.url,
    '--gpu-deadline',
    '30000',
    '--edge-limit',
    '0',
    '--state',
    scratchFolder(),
  ];
  expect(JSON.parse((await quiddity('ask', QUESTION, '--json', ...options)).stdout).model.tier).toBe('gpu');
  expect((await quiddity('ask', QUESTION, '--edge-limit', '0')).stderr).toContain('--edge-limit needs --gpu');
});

test('no other command loads onnxruntime-node', () => {
  const report = 'process.on("exit", () => console.log(process.report.getReport().sharedObjects))';
  const args = ['--import', `data:text/javascript,${report}`, join(ROOT, 'cli/main.ts'), '--help'];
  const output = execFileSync(process.execPath, args, { encoding: 'utf8' });
  expect(output).toContain('gpu-server');
  expect(output).not.toContain('onnxruntime');
});
