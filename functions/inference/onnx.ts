/** onnxruntime-web inside workerd. This leans on its internals, so its version is pinned and a test covers it. */
import { env, InferenceSession, Tensor } from 'onnxruntime-web/wasm';
import wasmModule from '../../node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.wasm';
import type { ModelName, Runtime } from '../../core/model/bundle.ts';
import { openSessions } from './sessions.ts';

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

export const onnxRuntime = (
  read: (path: string) => Promise<ArrayBuffer>,
  names?: readonly ModelName[],
): Promise<Runtime> =>
  openSessions({ InferenceSession, Tensor }, async (path) => new Uint8Array(await read(path)), names);
