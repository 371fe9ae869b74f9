/** The Open Inference Protocol's tensors, and the names under which a server holds a bundle. */
import * as z from 'zod/mini';
import type { ModelName, Tensor } from '../model/bundle.ts';

/** A sixth model, which any server can run: given a place in BUNDLE_FILES as `file`, it returns that file's `text`. */
export const BUNDLE_MODEL = 'quiddity-bundle';
export const BUNDLE_FILES = ['manifest.json', 'vocabulary.json', 'tokenizer.json'] as const;

/** With the version in the name, one bundle's vocabulary can never meet another's models. */
export const servedName = (model: ModelName, version: string): string => `quiddity-${model}-${version}`;

export const DATATYPES = { float32: 'FP32', int32: 'INT32' } as const;

export const WireTensor = z.object({
  name: z.string(),
  datatype: z.string(),
  shape: z.array(z.int().check(z.gte(0))).check(z.maxLength(8)),
  // Not z.array, which would copy every number.
  data: z.custom<unknown[]>(Array.isArray),
});
export type WireTensor = z.infer<typeof WireTensor>;

export const sizeOf = (dims: readonly number[]): number =>
  dims.reduce((product, length) => product * length, 1);

export const toWire = (name: string, { type, dims, data }: Tensor): WireTensor => ({
  name,
  datatype: DATATYPES[type],
  shape: [...dims],
  data: Array.from(data),
});

const isInt32 = (value: unknown): boolean => typeof value === 'number' && (value | 0) === value;
const isFloat32 = (value: unknown): boolean =>
  typeof value === 'number' && Number.isFinite(Math.fround(value));

/** Data may be flat or nested. Undefined unless it is as many finite numbers of its type as its shape says. */
export function fromWire({ datatype, shape, data }: WireTensor): Tensor | undefined {
  const values = (Array.isArray(data[0]) ? data.flat(shape.length) : data) as number[];
  if (values.length !== sizeOf(shape)) return undefined;
  if (datatype === 'FP32' && values.every(isFloat32))
    return { type: 'float32', dims: shape, data: new Float32Array(values) };
  if (datatype === 'INT32' && values.every(isInt32))
    return { type: 'int32', dims: shape, data: new Int32Array(values) };
  return undefined;
}

/** -1 in `shape` stands for any length but 0. */
export const hasShape = (dims: readonly number[], shape: readonly number[]): boolean =>
  dims.length === shape.length &&
  dims.every((length, axis) => (shape[axis] === -1 ? length > 0 : length === shape[axis]));
