/**
 * The floor: a 6-layer MiniLM in the form that onnxruntime's int8 quantizer and optimizer give it, whatever
 * encoder the bundle holds. Its weights are random, which takes as long as trained ones.
 */
import { create, toBinary } from '@bufbuild/protobuf';
import type { MessageInitShape } from '@bufbuild/protobuf';
import {
  AttributeProto_AttributeType as Kind,
  ModelProtoSchema,
  TensorProto_DataType as Type,
} from 'onnx-buf';
import type { AttributeProtoSchema, NodeProtoSchema, TensorProtoSchema } from 'onnx-buf';
import { seededRandom } from '../../core/dataset/random.ts';

const [LAYERS, WIDTH, HEADS, INNER_WIDTH] = [6, 384, 12, 1536];
export const FLOOR_VOCABULARY = 30_522;
const FUSED = ['DynamicQuantizeMatMul', 'FusedMatMul', 'Gelu', 'SkipLayerNormalization'];

export function floorModel(): Uint8Array {
  const nodes: MessageInitShape<typeof NodeProtoSchema>[] = [];
  const weights: MessageInitShape<typeof TensorProtoSchema>[] = [];
  const random = seededRandom(1);

  function weight(dataType: Type, dims: number[], { buffer }: { buffer: ArrayBuffer }): string {
    const name = `weight ${weights.length}`;
    weights.push({ name, dataType, dims: dims.map(BigInt), rawData: new Uint8Array(buffer) });
    return name;
  }
  const bytes = (rows: number, columns: number): string =>
    weight(
      Type.INT8,
      [rows, columns],
      new Int8Array(rows * columns).map(() => 254 * random() - 127),
    );
  const floats = (value: number, ...dims: number[]): string =>
    weight(Type.FLOAT, dims, new Float32Array(dims[0] ?? 1).fill(value));

  function node(
    opType: string,
    input: string[],
    ...attribute: MessageInitShape<typeof AttributeProtoSchema>[]
  ) {
    const name = `node ${nodes.length}`;
    nodes.push({
      opType,
      input,
      output: [name],
      attribute,
      domain: FUSED.includes(opType) ? 'com.microsoft' : '',
    });
    return name;
  }
  const linear = (input: string, from: number, to: number): string =>
    node('DynamicQuantizeMatMul', [input, bytes(from, to), floats(5e-4, to), '', floats(0, to)]);
  const normed = (input: string, skip: string): string =>
    node('SkipLayerNormalization', [input, skip, floats(1, WIDTH), floats(0, WIDTH)]);
  const reshaped = (input: string, ...dims: number[]): string =>
    node('Reshape', [input, weight(Type.INT64, [dims.length], BigInt64Array.from(dims, BigInt))]);
  const transposed = (input: string, ...order: number[]): string =>
    node('Transpose', [input], { name: 'perm', type: Kind.INTS, ints: order.map(BigInt) });

  const embedded = node('DequantizeLinear', [
    node('Gather', [bytes(FLOOR_VOCABULARY, WIDTH), 'pieces']),
    floats(0.01),
  ]);
  let hidden = reshaped(embedded, 1, -1, WIDTH);
  for (let layer = 0; layer < LAYERS; layer++) {
    const heads = (...order: number[]): string =>
      transposed(reshaped(linear(hidden, WIDTH, WIDTH), 1, -1, HEADS, WIDTH / HEADS), ...order);
    const scale = { name: 'alpha', type: Kind.FLOAT, f: (WIDTH / HEADS) ** -0.5 };
    const attention = node('Softmax', [node('FusedMatMul', [heads(0, 2, 1, 3), heads(0, 2, 3, 1)], scale)]);
    const heard = reshaped(
      transposed(node('MatMul', [attention, heads(0, 2, 1, 3)]), 0, 2, 1, 3),
      1,
      -1,
      WIDTH,
    );
    hidden = normed(linear(heard, WIDTH, WIDTH), hidden);
    hidden = normed(linear(node('Gelu', [linear(hidden, WIDTH, INNER_WIDTH)]), INNER_WIDTH, WIDTH), hidden);
  }

  const port = (name: string, elemType: Type) => ({
    name,
    type: { value: { case: 'tensorType' as const, value: { elemType } } },
  });
  const model = create(ModelProtoSchema, {
    irVersion: 8n,
    opsetImport: [{ version: 18n }, { domain: 'com.microsoft', version: 1n }],
    graph: {
      name: 'floor',
      node: nodes,
      initializer: weights,
      input: [port('pieces', Type.INT32)],
      output: [port(hidden, Type.FLOAT)],
    },
  });
  return toBinary(ModelProtoSchema, model);
}
