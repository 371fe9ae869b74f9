import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { create, fromBinary, toBinary } from '@bufbuild/protobuf';
import { ModelProtoSchema, TensorProto_DataType as DataType } from 'onnx-buf';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { batching } from '../../cli/gpu/batching.ts';
import { makeFloat, node, nodesOf } from '../../cli/gpu/float-graph.ts';
import { RELEASED_BUNDLE } from '../../cli/paths.ts';
import { stacked } from '../../core/inference/batch.ts';
import { servedName, toWire } from '../../core/inference/protocol.ts';
import { encoderInput, readQuestion, wordPieces } from '../../core/model/input.ts';
import { quiddity, scratchFolder } from '../support/product.ts';
import { startGpu } from './bundles.ts';

const headers = { authorization: 'Bearer secret' };
const pieces = wordPieces(JSON.parse(readFileSync(join(RELEASED_BUNDLE, 'tokenizer.json'), 'utf8')));
const SHORT = encoderInput(readQuestion('Who wrote Hamlet?'), pieces);
const LONG = encoderInput(
  readQuestion('Does FC Barcelona have Juan Jose Ibarretxe as a chairperson?'),
  pieces,
);

let gpu;
let encoder;
beforeAll(async () => {
  gpu = await startGpu({ token: 'secret' });
  encoder = `${gpu.url}/v2/models/${servedName('encoder', gpu.version)}`;
});
afterAll(() => gpu.close());

const tensorsOf = (...rows) =>
  Object.fromEntries(
    Object.keys(SHORT).map((name) => [
      name,
      stacked(
        name,
        rows.map((row) => row[name]),
      ),
    ]),
  );
const inputsOf = (...rows) => Object.entries(tensorsOf(...rows)).map((entry) => toWire(...entry));
const post = (body, more) =>
  fetch(`${encoder}/infer`, {
    method: 'POST',
    headers: { ...headers, ...more },
    body: body.inputs ? JSON.stringify(body) : body,
  });
const statesOf = async (...rows) => (await (await post({ inputs: inputsOf(...rows) })).json()).outputs[0];
const farthest = (a, b) => Math.max(...Array.from(a, (value, at) => Math.abs(value - b[at])));

test('health is open, and all else needs the token', async () => {
  const status = async (path, init) => (await fetch(`${gpu.url}${path}`, init)).status;
  expect(await status('/v2/health/ready')).toBe(200);
  expect(await status('/v2')).toBe(401);
  expect(
    await status('/v2/models/quiddity-bundle/infer', {
      method: 'POST',
      headers: { authorization: 'Bearer secre' },
    }),
  ).toBe(401);
  expect(await status('/v2/models/other/ready', { headers })).toBe(404);
  expect(await (await fetch(`${gpu.url}/v2`, { headers })).json()).toMatchObject({
    device: 'cpu',
    version: gpu.version,
  });
  expect((await (await fetch(`${encoder}/versions/1`, { headers })).json()).inputs[0]).toEqual({
    name: 'pieces',
    datatype: 'INT32',
    shape: [-1, -1],
  });
  await expect(startGpu({ host: '0.0.0.0' })).rejects.toThrow('set a token');
});

test('the float encoder stays close to the int8 one', async () => {
  const session = await InferenceSession.create(join(RELEASED_BUNDLE, 'encoder.onnx'), {
    intraOpNumThreads: 1,
  });
  const feeds = Object.entries(LONG).map(([name, values]) => [name, new Tensor('int32', values)]);
  const [{ states: int8 }, float] = [await session.run(Object.fromEntries(feeds)), await statesOf(LONG)];
  const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
  expect(float.shape).toEqual([1, ...int8.dims]);
  expect(
    dot(float.data, int8.data) / Math.sqrt(dot(float.data, float.data) * dot(int8.data, int8.data)),
  ).toBeGreaterThan(0.98);
});

test('a question’s states do not depend on its batch', async () => {
  const [alone, together] = [await statesOf(SHORT), await statesOf(SHORT, LONG)];
  expect(farthest(alone.data, together.data)).toBeLessThan(1e-3);
  expect(farthest((await statesOf(LONG)).data, together.data.slice(together.data.length / 2))).toBeLessThan(
    1e-3,
  );
});

test('waiting requests share one run, and a bad one fails alone', async () => {
  const sizes = [];
  const run = batching(async ({ pieces }) => {
    sizes.push(pieces.dims[0]);
    if (pieces.data.includes(-7)) throw new Error('no such piece');
    return { states: { ...pieces, type: 'float32', dims: [...pieces.dims, 1] } };
  }, 32);
  const [short, long] = await Promise.all([SHORT, LONG].map((row) => run(tensorsOf(row))));
  expect(sizes).toEqual([2]);
  expect([short.states.data[1], long.states.data[1]]).toEqual([SHORT.pieces[1], LONG.pieces[1]]);
  const outcomes = await Promise.allSettled(
    [SHORT, { ...SHORT, pieces: SHORT.pieces.with(1, -7) }].map((row) => run(tensorsOf(row))),
  );
  expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected']);
});

test('data may be nested or binary', async () => {
  const { data } = await statesOf(SHORT);
  const nested = await post({
    id: 'a',
    inputs: inputsOf(SHORT).map((input) => ({ ...input, data: [input.data] })),
  });
  expect(await nested.json()).toMatchObject({ id: 'a', outputs: [{ data }] });
  const json = JSON.stringify({
    inputs: inputsOf(SHORT).map(({ data, ...input }) => ({
      ...input,
      parameters: { binary_data_size: 4 * data.length },
    })),
  });
  const binary = await post(
    new Blob([json, ...Object.values(SHORT).map((values) => Int32Array.from(values))]),
    {
      'inference-header-content-length': `${json.length}`,
    },
  );
  expect((await binary.json()).outputs[0].data).toEqual(data);
});

const changed = (change) => ({
  inputs: inputsOf(SHORT).map((input, at) => (at === 0 ? { ...input, ...change } : input)),
});

test.each([
  ['no JSON', '{', 400, 'must be JSON'],
  ['a missing input', { inputs: inputsOf(SHORT).slice(1) }, 400, 'takes exactly'],
  ['another type', changed({ datatype: 'INT64' }), 400, 'must be INT32'],
  ['too few numbers', changed({ data: [1] }), 400, 'as many'],
  ['a fraction', changed({ data: SHORT.pieces.with(0, 0.5) }), 400, 'as many'],
  ['an empty axis', changed({ shape: [1, 0], data: [] }), 400, 'shape'],
  ['a long axis', changed({ shape: [1, 1e9] }), 400, 'longer than'],
  ['unequal inputs', changed({ shape: [1, 1], data: [1] }), 400, 'one shape'],
  ['a huge owner', { inputs: inputsOf({ ...SHORT, owners: SHORT.owners.with(1, 2e9) }) }, 400, 'owner'],
  ['a piece beyond the vocabulary', changed({ data: SHORT.pieces.with(0, 1e8) }), 400, 'out of'],
  ['an unknown output', { ...changed({}), outputs: [{ name: 'x' }] }, 400, 'gives only'],
  ['a large body', ' '.repeat(4 * 2 ** 20 + 1), 413, 'over 4 MB'],
])('a request with %s is refused', async (_, body, status, cause) => {
  const response = await post(body);
  expect([response.status, await response.json()]).toEqual([
    status,
    { error: expect.stringContaining(cause) },
  ]);
});

test('a product that onnxruntime left unfused becomes a float one too', async () => {
  const port = (name) => ({
    name,
    type: { value: { case: 'tensorType', value: { elemType: DataType.FLOAT } } },
  });
  const model = create(ModelProtoSchema, {
    irVersion: 8n,
    opsetImport: [{ version: 18n }],
    graph: {
      input: [port('x')],
      output: [port('y')],
      initializer: [
        { name: 'w', dataType: DataType.INT8, dims: [1n, 2n], int32Data: [3, -5] },
        { name: 'w_zero', dataType: DataType.INT8, dims: [2n], int32Data: [1, 0] },
        { name: 'w_scale', dataType: DataType.FLOAT, dims: [2n], floatData: [0.5, 2] },
      ],
      node: [
        { opType: 'DynamicQuantizeLinear', input: ['x'], output: ['q', 'q_scale', 'q_zero'] },
        node('MatMulInteger', ['q', 'w', 'q_zero', 'w_zero'], 'whole'),
        { opType: 'Cast', input: ['whole'], output: ['cast'], attribute: [{ name: 'to', type: 2, i: 1n }] },
        node('Mul', ['q_scale', 'w_scale'], 'scales'),
        node('Mul', ['cast', 'scales'], 'y'),
      ],
    },
  });
  makeFloat(model.graph);
  const session = await InferenceSession.create(toBinary(ModelProtoSchema, model));
  expect([...(await session.run({ x: new Tensor('float32', [1.5], [1, 1]) })).y.data]).toEqual([1.5, -15]);
});

test('the Triton repository holds the same six models, with nothing quantized', async () => {
  const out = scratchFolder();
  expect(await quiddity('triton-repository', '--out', out)).toMatchObject({ code: 0 });
  expect(readdirSync(out)).toHaveLength(6);
  for (const name of readdirSync(out)) {
    const { graph } = fromBinary(ModelProtoSchema, readFileSync(join(out, name, '1/model.onnx')));
    expect(nodesOf(graph).filter(({ opType }) => /Quant|Integer/i.test(opType))).toEqual([]);
    expect(
      graph.initializer.filter(({ dataType }) => [DataType.INT8, DataType.UINT8].includes(dataType)),
    ).toEqual([]);
    const { inputs, outputs } = await (await fetch(`${gpu.url}/v2/models/${name}`, { headers })).json();
    const config = readFileSync(join(out, name, 'config.pbtxt'), 'utf8');
    expect(config.match(/(?<=name: ")[^"]+/g)).toEqual([
      name,
      ...[...inputs, ...outputs].map((port) => port.name),
    ]);
  }
  expect(await quiddity('triton-repository', '--out', out)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('not empty'),
  });
});
