/**
 * Turns an int8 graph into a float one. CUDA has no kernels for onnxruntime's fused, dynamically quantized products,
 * so each would go back to the CPU. The weights keep their rounding; only that of the activations is gone.
 */
import { create } from '@bufbuild/protobuf';
import { NodeProtoSchema, TensorProto_DataType as DataType, TensorProtoSchema } from 'onnx-buf';
import type { GraphProto, NodeProto, TensorProto } from 'onnx-buf';
import { InputError } from '../../core/errors.ts';
import { sizeOf } from '../../core/inference/protocol.ts';

export const node = (opType: string, input: string[], output: string): NodeProto =>
  create(NodeProtoSchema, { opType, input, output: [output], name: output });

const subgraphsOf = ({ attribute }: NodeProto): GraphProto[] => attribute.flatMap(({ g }) => g ?? []);

/** With those of its loops. */
export const nodesOf = (graph: GraphProto): NodeProto[] =>
  graph.node.flatMap((each) => [each, ...subgraphsOf(each).flatMap(nodesOf)]);

function valuesOf({ dataType, rawData, floatData, int32Data }: TensorProto): ArrayLike<number> {
  if (rawData.length === 0) return dataType === DataType.FLOAT ? floatData : int32Data;
  // A copy, since the bytes need not be aligned in their file.
  const { buffer } = new Uint8Array(rawData);
  if (dataType === DataType.FLOAT) return new Float32Array(buffer);
  return dataType === DataType.INT8 ? new Int8Array(buffer) : new Uint8Array(buffer);
}

const floatTensor = (name: string, dims: bigint[], values: Float32Array<ArrayBuffer>): TensorProto =>
  create(TensorProtoSchema, { name, dims, dataType: DataType.FLOAT, rawData: new Uint8Array(values.buffer) });

/** A scale and a zero point are for the whole tensor, or for each of its columns. */
function dequantized(
  name: string,
  weight: TensorProto,
  scale?: TensorProto,
  zero?: TensorProto,
): TensorProto {
  const [values, scales, zeros] = [
    valuesOf(weight),
    scale ? valuesOf(scale) : [1],
    zero ? valuesOf(zero) : [0],
  ];
  const floats = new Float32Array(sizeOf(weight.dims.map(Number)));
  for (let at = 0; at < floats.length; at++)
    floats[at] = (values[at]! - zeros[at % zeros.length]!) * scales[at % scales.length]!;
  return floatTensor(name, weight.dims, floats);
}

/** `outer` has the weights of the graphs around a loop's body. */
export function makeFloat(graph: GraphProto, outer = new Map<string, TensorProto>()): void {
  const weights = new Map([...outer, ...graph.initializer.map((each) => [each.name, each] as const)]);
  const makers = new Map(graph.node.flatMap((each) => each.output.map((name) => [name, each] as const)));

  function floatWeight(quantized = '', scale = '', zero = ''): string {
    const [weight, name] = [weights.get(quantized), `${quantized}_float${outer.size}${scale && '_scaled'}`];
    if (!weight) throw new InputError(`The bundle quantizes ${quantized}, which is not a weight.`);
    if (!graph.initializer.some((each) => each.name === name))
      graph.initializer.push(dequantized(name, weight, weights.get(scale), weights.get(zero)));
    return name;
  }

  const product = (input: string, weight: string, bias: string | undefined, output: string): NodeProto[] =>
    bias
      ? [
          node('MatMul', [input, weight], `${output}_unbiased`),
          node('Add', [`${output}_unbiased`, bias], output),
        ]
      : [node('MatMul', [input, weight], output)];

  function replaced(original: NodeProto): NodeProto[] {
    const {
      opType,
      input,
      output: [output = '', outputScale = ''],
    } = original;
    const source = (): string => makers.get(input[0]!)!.input[0]!;
    switch (opType) {
      case 'DynamicQuantizeMatMul':
        return product(input[0]!, floatWeight(input[1], input[2], input[3]), input[4], output);
      case 'MatMulIntegerToFloat':
        return product(source(), floatWeight(input[1], input[3], input[5]), input[6], output);
      // Where onnxruntime fused nothing, later nodes apply both scales, and the activations' is now 1.
      case 'MatMulInteger':
        return product(source(), floatWeight(input[1], '', input[3]), undefined, output);
      case 'DynamicQuantizeLinear':
        graph.initializer.push(floatTensor(outputScale, [], Float32Array.of(1)));
        return [];
      // It follows the Gather of an embedding.
      case 'DequantizeLinear': {
        const gather = makers.get(input[0]!);
        const table = floatWeight(gather?.input[0], input[1], input[2]);
        return [{ ...gather!, name: output, input: [table, gather!.input[1]!], output: [output] }];
      }
      default:
        for (const body of subgraphsOf(original)) makeFloat(body, weights);
        return [original];
    }
  }

  const nodes = graph.node.flatMap(replaced);
  const usedNames = (): Set<string> =>
    new Set([...nodesOf(graph).flatMap(({ input }) => input), ...graph.output.map(({ name }) => name)]);
  graph.node = nodes;
  const read = usedNames();
  graph.node = nodes.filter(({ output }) => output.some((name) => read.has(name)));
  const stillRead = usedNames();
  graph.initializer = graph.initializer.filter(({ name }) => stillRead.has(name));
  // The recorded types and shapes were those of the int8 graph.
  graph.valueInfo = [];
}
