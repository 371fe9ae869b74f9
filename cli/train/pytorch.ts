import type { ChildProcess } from 'node:child_process';
import { createInterface } from 'node:readline';
import { tensor } from '../../core/model/bundle.ts';
import type { Runtime, Tensor } from '../../core/model/bundle.ts';

type JsonTensor = Pick<Tensor, 'type'> & { dims: number[]; data: number[] };

const mapValues = <From, To>(
  record: Record<string, From>,
  convert: (value: From) => To,
): Record<string, To> =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, convert(value)]));

/** The unquantized models, behind the trainer's `serve` task. It takes one call at a time. */
export function pytorchRuntime(trainer: ChildProcess): Runtime {
  const lines = createInterface(trainer.stdout!)[Symbol.asyncIterator]();
  return {
    async run(model, tensors) {
      const inputs = mapValues(tensors, ({ type, dims, data }) => ({ type, dims, data: [...data] }));
      trainer.stdin!.write(`${JSON.stringify({ model, inputs })}\n`);
      const line = await lines.next();
      if (line.done) throw new Error('The trainer stopped while its models were being checked.');
      const outputs = JSON.parse(line.value) as Record<string, JsonTensor>;
      return mapValues(outputs, ({ type, dims, data }) => ({ ...tensor(type, [data.length], data), dims }));
    },
  };
}
