/** Copies of the released bundle with one thing changed. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { create, fromBinary, toBinary } from '@bufbuild/protobuf';
import { ModelProtoSchema, TensorProto_DataType as DataType, TensorProtoSchema } from 'onnx-buf';
import { afterAll } from 'vitest';
import { copyBundle, verifyBundle, writeManifest } from '../../cli/bundle.ts';
import { node } from '../../cli/gpu/float-graph.ts';
import { startGpuServer } from '../../cli/gpu/server.ts';
import { RELEASED_BUNDLE } from '../../cli/paths.ts';

const folders = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true })));

export async function bundleWith(facts, change = () => {}) {
  const folder = mkdtempSync(join(tmpdir(), 'quiddity-bundle-'));
  folders.push(folder);
  await copyBundle(RELEASED_BUNDLE, folder);
  const { files, calibration, training } = await verifyBundle(folder);
  change(folder);
  await writeManifest(
    folder,
    files.map(({ path }) => path),
    { calibration, training, ...facts },
  );
  return folder;
}

export const scoring = (int8) => ({ validation: { questions: 100, pytorch: int8, int8 } });

export const startGpu = (options) =>
  startGpuServer({
    models: RELEASED_BUNDLE,
    host: '127.0.0.1',
    port: 0,
    device: 'cpu',
    maxBatch: 32,
    threads: 1,
    ...options,
  });

/** For a question of more than `tokens`, the tagger asks for more memory than wasm has. */
export const greedyBeyond = (tokens) => (folder) => {
  const file = join(folder, 'tagger.onnx');
  const model = fromBinary(ModelProtoSchema, readFileSync(file));
  const { graph } = model;
  const integers = (name, ...values) =>
    create(TensorProtoSchema, {
      name,
      dataType: DataType.INT64,
      dims: [BigInt(values.length)],
      int64Data: values.map(BigInt),
    });
  graph.initializer.push(
    integers('zero', 0),
    integers('one', 1),
    integers('limit', tokens + 1),
    integers('huge', 2 ** 30 - 2 ** 16),
  );
  for (const each of graph.node)
    each.input = each.input.map((name) => (name === 'states' ? 'same_states' : name));
  graph.node.unshift(
    node('Shape', ['states'], 'shape'),
    node('Gather', ['shape', 'zero'], 'rows'),
    node('Greater', ['rows', 'limit'], 'is_long'),
    node('Where', ['is_long', 'huge', 'one'], 'size'),
    node('ConstantOfShape', ['size'], 'zeros'),
    node('ReduceSum', ['zeros'], 'nothing'),
    node('Add', ['states', 'nothing'], 'same_states'),
  );
  writeFileSync(file, toBinary(ModelProtoSchema, model));
};

/** Gives the bundle another vocabulary: what was the id of `a` is that of `b`. */
export const swapping = (a, b) => (folder) => {
  const file = join(folder, 'vocabulary.json');
  const vocabulary = JSON.parse(readFileSync(file, 'utf8'));
  vocabulary.properties = vocabulary.properties.map((id) => ({ [a]: b, [b]: a })[id] ?? id);
  writeFileSync(file, JSON.stringify(vocabulary));
};
