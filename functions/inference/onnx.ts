/** onnxruntime-web inside workerd. This leans on its internals, so its version is pinned and a test covers it. */
import { env, InferenceSession, Tensor } from 'onnxruntime-web/wasm';
import wasmModule from '../../node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.wasm';
import { MODEL_NAMES } from '../../core/model/bundle.ts';
import type { ModelName, Runtime, Tensor as PlainTensor } from '../../core/model/bundle.ts';

let memory: WebAssembly.Memory | undefined;

export const heapBytes = (): number => memory?.buffer.byteLength ?? 0;

// A Worker may not compile wasm from bytes. The runtime is handed a marker for its binary, and gets the module
// that was compiled at deployment when it tries to instantiate that marker.
const MARKER = new Uint8Array(1);
env.wasm.numThreads = 1;
env.wasm.wasmBinary = MARKER;
const { instantiate } = WebAssembly;
Object.assign(WebAssembly, {
  async instantiate(source: WebAssembly.Module | Uint8Array, imports: WebAssembly.Imports) {
    if (!(source instanceof Uint8Array && source.length === MARKER.length))
      return instantiate(source, imports);
    Object.assign(WebAssembly, { instantiate });
    const values = Object.values(imports).flatMap((group) => Object.values(group));
    memory = values.find((value) => value instanceof WebAssembly.Memory);
    return { module: wasmModule, instance: await instantiate(wasmModule, imports) };
  },
});

export async function onnxRuntime(
  read: (path: string) => Promise<ArrayBuffer>,
  names: readonly ModelName[] = MODEL_NAMES,
): Promise<Runtime> {
  const sessions = new Map<ModelName, InferenceSession>();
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
