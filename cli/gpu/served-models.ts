/** A bundle as the six float models that an inference server holds. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { create, fromBinary, toBinary } from '@bufbuild/protobuf';
import { ModelProtoSchema, TensorProto_DataType as DataType, ValueInfoProtoSchema } from 'onnx-buf';
import type { GraphProto, ModelProto, ValueInfoProto } from 'onnx-buf';
import { InputError } from '../../core/errors.ts';
import { BUNDLE_FILES, BUNDLE_MODEL, servedName } from '../../core/inference/protocol.ts';
import { MODEL_NAMES } from '../../core/model/bundle.ts';
import type { ModelName } from '../../core/model/bundle.ts';
import { makeFloat, node, nodesOf } from './float-graph.ts';

/** As the protocol's model metadata has it. */
export interface Port {
  name: string;
  datatype: string;
  shape: number[];
}

export interface ServedModel {
  name: string;
  role: ModelName | 'bundle';
  inputs: Port[];
  outputs: Port[];
  onnx: Uint8Array;
}

const DATATYPES: Record<number, string> = {
  [DataType.FLOAT]: 'FP32',
  [DataType.INT32]: 'INT32',
  [DataType.STRING]: 'BYTES',
};

function tensorTypeOf({ name, type }: ValueInfoProto) {
  if (type?.value.case !== 'tensorType') throw new InputError(`The bundle's ${name} is not a tensor.`);
  return type.value.value;
}

function portOf(info: ValueInfoProto): Port {
  const { elemType, shape } = tensorTypeOf(info);
  const lengths = shape!.dim.map(({ value }) => (value.case === 'dimValue' ? Number(value.value) : -1));
  return { name: info.name, datatype: DATATYPES[elemType]!, shape: lengths };
}

function valueInfo(name: string, elemType: number, shape: number[]): ValueInfoProto {
  const dim = shape.map((length) =>
    length < 0 ? {} : { value: { case: 'dimValue' as const, value: BigInt(length) } },
  );
  return create(ValueInfoProtoSchema, {
    name,
    type: { value: { case: 'tensorType', value: { elemType, shape: { dim } } } },
  });
}

function inlineWeights(graph: GraphProto, weights: Uint8Array<ArrayBuffer>): void {
  const graphs = [graph, ...nodesOf(graph).flatMap(({ attribute }) => attribute.flatMap(({ g }) => g ?? []))];
  for (const tensor of graphs.flatMap(({ initializer }) => initializer)) {
    if (tensor.externalData.length === 0) continue;
    const { offset = 0, length } = Object.fromEntries(
      tensor.externalData.map(({ key, value }) => [key, Number(value)]),
    );
    Object.assign(tensor, {
      rawData: weights.subarray(offset, offset + length!),
      externalData: [],
      dataLocation: 0,
    });
  }
}

/** The encoder was trained on batches, and exported between steps that add and remove a batch axis of one. */
function openBatchAxis(graph: GraphProto): void {
  const isPort = (names: string[], ports: ValueInfoProto[]) => ports.some(({ name }) => names.includes(name));
  graph.node = graph.node.map((each) => {
    const expected = isPort(each.input, graph.input)
      ? 'Unsqueeze'
      : isPort(each.output, graph.output) && 'Gather';
    if (!expected) return each;
    if (each.opType !== expected)
      throw new InputError("The bundle's encoder is not as the trainer exports it.");
    return node('Identity', [each.input[0]!], each.output[0]!);
  });
  const batched = (info: ValueInfoProto) =>
    valueInfo(info.name, tensorTypeOf(info).elemType, [-1, ...portOf(info).shape]);
  graph.input = graph.input.map(batched);
  graph.output = graph.output.map(batched);
}

async function floatModel(bundle: string, role: ModelName): Promise<ModelProto> {
  const read = (extension: string) => readFile(join(bundle, `${role}.${extension}`));
  const model = fromBinary(ModelProtoSchema, await read('onnx'));
  const graph = model.graph!;
  inlineWeights(graph, await read('weights'));
  if (role === 'encoder') openBatchAxis(graph);
  makeFloat(graph);
  // The optimizer lists every operator set that it knows, and an older server refuses those that it does not.
  const domains = new Set(nodesOf(graph).map(({ domain }) => domain));
  model.opsetImport = model.opsetImport.filter(({ domain }) => domains.has(domain));
  return model;
}

async function bundleModel(bundle: string): Promise<ModelProto> {
  const stringData = await Promise.all(BUNDLE_FILES.map((name) => readFile(join(bundle, name))));
  return create(ModelProtoSchema, {
    irVersion: 8n,
    opsetImport: [{ version: 18n }],
    graph: {
      name: BUNDLE_MODEL,
      input: [valueInfo('file', DataType.INT32, [1])],
      output: [valueInfo('text', DataType.STRING, [1])],
      initializer: [
        { name: 'files', dataType: DataType.STRING, dims: [BigInt(stringData.length)], stringData },
      ],
      node: [node('Gather', ['files', 'file'], 'text')],
    },
  });
}

/** One at a time, since the float weights are four times the size. */
export async function* servedModels(bundle: string, version: string): AsyncGenerator<ServedModel> {
  for (const role of [...MODEL_NAMES, 'bundle'] as const) {
    const model = await (role === 'bundle' ? bundleModel(bundle) : floatModel(bundle, role));
    yield {
      name: role === 'bundle' ? BUNDLE_MODEL : servedName(role, version),
      role,
      inputs: model.graph!.input.map(portOf),
      outputs: model.graph!.output.map(portOf),
      onnx: toBinary(ModelProtoSchema, model),
    };
  }
}
