/** A model bundle: a folder of ONNX models, their vocabularies and a manifest. */
import type { Associations } from './associations.ts';

export const BUNDLE_FORMAT = 2;

export const MODEL_NAMES = ['encoder', 'shapes', 'properties', 'tagger', 'ranker'] as const;
export type ModelName = (typeof MODEL_NAMES)[number];

/** What the models' outputs are indexes of. */
export interface Writable {
  fragments: string[];
  properties: string[];
}

export interface Vocabulary extends Writable {
  associations: Associations;
}

/** What is fitted on the validation split. */
export interface Calibration {
  /** The reranker's weights by feature: for what the question says, and for what the graph's probe finds. */
  words: Record<string, number>;
  graph: Record<string, number>;
  /** With the best reading's features, these map the log-odds of the reranker's probability to those of being right. */
  slope: number;
  intercept: number;
  trust: Record<string, number>;
}

export interface Manifest {
  format: number;
  /** Follows from the files' checksums, so equal versions hold equal models. */
  version: string;
  calibration: Calibration;
  training: {
    encoder: string;
    /** The most inner units in a layer of the encoder. */
    units: number;
    epochs: number;
    seed: number;
    /** `from` is the version of the bundle that it began as. */
    continued?: { from: string; rehearse: number };
    cases: Record<string, number>;
  };
  /** Exact match on the validation split, in per cent. */
  validation?: { questions: number; pytorch: number; int8: number };
  files: { path: string; bytes: number; sha256: string }[];
}

export interface Tensor {
  type: 'float32' | 'int32';
  dims: readonly number[];
  data: Float32Array | Int32Array;
}

/** Whatever runs the models: onnxruntime-web in the Worker, or PyTorch when a bundle is checked. */
export interface Runtime {
  run(model: ModelName, inputs: Record<string, Tensor>): Promise<Record<string, Tensor>>;
}

type Nested = number | readonly Nested[];

/** Rows that are shorter than `dims` says are padded with zeros. */
export function tensor(type: Tensor['type'], dims: number[], values: readonly Nested[]): Tensor {
  const size = dims.reduce((product, length) => product * length, 1);
  const data = type === 'int32' ? new Int32Array(size) : new Float32Array(size);
  const write = (value: Nested, offset: number, axis: number, room: number): void => {
    if (typeof value === 'number') data[offset] = value;
    else
      value.forEach((item, at) =>
        write(item, offset + (at * room) / dims[axis]!, axis + 1, room / dims[axis]!),
      );
  };
  write(values, 0, 0, size);
  return { type, dims, data };
}

export function rowOf({ data, dims }: Tensor, row: number): number[] {
  const length = data.length / dims[0]!;
  return Array.from(data.subarray(row * length, (row + 1) * length));
}
