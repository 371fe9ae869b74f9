import type * as Library from 'onnxruntime-web/wasm';
import { MODEL_NAMES } from '../../core/model/bundle.ts';
import type { ModelName, Runtime, Tensor as PlainTensor } from '../../core/model/bundle.ts';

/** A bundle's models on onnxruntime-web, which the Worker and Node each load in their own way. */
export async function openSessions(
  { InferenceSession, Tensor }: Pick<typeof Library, 'InferenceSession' | 'Tensor'>,
  read: (path: string) => Promise<Uint8Array>,
  names: readonly ModelName[] = MODEL_NAMES,
): Promise<Runtime> {
  const sessions = new Map<ModelName, Library.InferenceSession>();
  // One after another, and with the weights apart from the graph: each way halves the peak of the heap.
  for (const name of names) {
    const path = `${name}.weights`;
    const [graph, data] = await Promise.all([read(`${name}.onnx`), read(path)]);
    // The trainer has optimized the graph already.
    const options = { externalData: [{ path, data }], graphOptimizationLevel: 'disabled' as const };
    sessions.set(name, await InferenceSession.create(graph, options));
  }
  return {
    async run(name, inputs) {
      const feeds = Object.entries(inputs).map(([key, { type, data, dims }]) => [
        key,
        new Tensor(type, data, dims),
      ]);
      return (await sessions.get(name)!.run(Object.fromEntries(feeds))) as Record<string, PlainTensor>;
    },
  };
}
