/** The served encoder has a batch axis: [questions, pieces] in, [questions, 1 + tokens, width] out. */
import { tensor } from '../model/bundle.ts';
import type { Tensor } from '../model/bundle.ts';

export const MAX_BATCH = 32;

/** Rows of differing lengths as one batch. The encoder ignores a piece whose owner is negative. */
export function stacked(name: string, rows: Tensor['data'][]): Tensor {
  const length = Math.max(...rows.map((row) => row.length));
  const batch = tensor('int32', [rows.length, length], []);
  if (name === 'owners') batch.data.fill(-1);
  rows.forEach((row, at) => batch.data.set(row, at * length));
  return batch;
}

/** One question's states, without the rows that only longer questions of its batch use. */
export function statesOf({ type, dims, data }: Tensor, question: number, owners: Tensor['data']): Tensor {
  const [, longest = 0, width = 0] = dims;
  const [start, rows] = [question * longest * width, Math.min(longest, Math.max(...owners) + 1)];
  return { type, dims: [rows, width], data: data.subarray(start, start + rows * width) };
}
