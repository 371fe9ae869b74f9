/** The isolate's models, loaded once from the static assets. */
import type { Manifest } from '../../core/model/bundle.ts';
import type { Lexicon } from '../lexicon/lexicon.ts';
import { loadModels } from '../pipeline/models.ts';
import type { Models } from '../pipeline/models.ts';
import { onnxRuntime } from './onnx.ts';
import { TierError } from './tier-error.ts';

let loading: Promise<Models> | undefined;
let isLoaded = false;

export const modelsAreLoaded = (): boolean => isLoaded;

export async function bundleFile(assets: Fetcher, path: string): Promise<Response> {
  const response = await assets.fetch(`https://assets.local/models/${path}`);
  if (!response.ok) throw new Error(`the bundle has no ${path}`);
  return response;
}

export const readManifest = async (assets: Fetcher): Promise<Manifest> =>
  (await bundleFile(assets, 'manifest.json')).json();

const failing =
  (what: string) =>
  (cause: unknown): never => {
    // onnxruntime-web may throw a bare number, which is the address of a C++ exception.
    const detail = cause instanceof Error ? cause.message : String(cause);
    throw new TierError(`${what}: ${detail.replace(/[.\s]+$/, '')}.`, { cause });
  };

async function load(assets: Fetcher, lexicon: Lexicon): Promise<Models> {
  const manifest = await readManifest(assets);
  const readJson = async (path: string): Promise<unknown> => (await bundleFile(assets, path)).json();
  const runtime = onnxRuntime(async (path) => (await bundleFile(assets, path)).arrayBuffer());
  const models = await loadModels({ manifest, readJson, runtime }, lexicon);
  isLoaded = true;
  return {
    ...models,
    run: (name, inputs) => models.run(name, inputs).catch(failing(`The ${name} model could not run`)),
  };
}

export function edgeModels(
  assets: Fetcher,
  lexicon: Lexicon,
  context: Pick<ExecutionContext, 'waitUntil'>,
): Promise<Models> {
  if (!loading) {
    loading = load(assets, lexicon).catch(failing('The models could not be loaded'));
    // Other requests wait on this promise, so it must outlive the one that began it. A failure is tried again.
    context.waitUntil(loading.catch(() => (loading = undefined)));
  }
  return loading;
}
