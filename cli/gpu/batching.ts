/** Runs the encoder once for all the requests that arrived while the server was busy. A lone request never waits. */
import DataLoader from 'dataloader';
import { stacked, statesOf } from '../../core/inference/batch.ts';
import { tensor } from '../../core/model/bundle.ts';
import type { Tensor } from '../../core/model/bundle.ts';

export type Run = (inputs: Record<string, Tensor>) => Promise<Record<string, Tensor>>;

type Row = Record<string, Tensor['data']>;

export function batching(run: Run, maxBatchSize: number): Run {
  async function encode(rows: readonly Row[]): Promise<(Tensor | Error)[]> {
    try {
      const inputs = Object.keys(rows[0]!).map((name) => [
        name,
        stacked(
          name,
          rows.map((row) => row[name]!),
        ),
      ]);
      const { states } = await run(Object.fromEntries(inputs));
      return rows.map((row, at) => statesOf(states!, at, row.owners!));
    } catch (error) {
      // One request's bad input must not fail the others.
      return rows.length === 1
        ? [error as Error]
        : (await Promise.all(rows.map((row) => encode([row])))).flat();
    }
  }
  const loader = new DataLoader(encode, { cache: false, maxBatchSize, batchScheduleFn: setImmediate });

  return async (inputs) => {
    const [count, length] = inputs.owners!.dims as [number, number];
    const rowAt = (at: number): Row =>
      Object.fromEntries(
        Object.entries(inputs).map(([name, { data }]) => [
          name,
          data.subarray(at * length, (at + 1) * length),
        ]),
      );
    const each = await Promise.all(Array.from({ length: count }, (_, at) => loader.load(rowAt(at))));
    const [rows, width] = [Math.max(...each.map(({ dims }) => dims[0]!)), each[0]!.dims[1]!];
    const states = tensor('float32', [count, rows, width], []);
    each.forEach(({ data }, at) => states.data.set(data, at * rows * width));
    return { states };
  };
}
