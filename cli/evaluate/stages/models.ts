/** The bundle in this process, on the same WebAssembly runtime as in the Worker, so that stages can be called singly. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Runtime } from '../../../core/model/bundle.ts';
import { openSessions } from '../../../functions/inference/sessions.ts';
import type { Lexicon } from '../../../functions/lexicon/lexicon.ts';
import { loadModels } from '../../../functions/pipeline/models.ts';
import type { Models } from '../../../functions/pipeline/models.ts';
import { verifyBundle } from '../../bundle.ts';
import type { StoredGraph } from '../../graph/store.ts';
import { lexiconInFile } from '../../lexicon.ts';
import { installedBundle } from '../../model/installed.ts';
import { requireCheckout } from '../../server/build.ts';
import type { EvaluateOptions } from '../options.ts';

export interface Pipeline {
  models: Models;
  lexicon: Lexicon;
}

async function runtimeOf(bundle: string): Promise<Runtime> {
  // Every command loads this file, and only a clone has the runtime.
  const ort = await import('onnxruntime-web');
  ort.env.wasm.numThreads = 1;
  return openSessions(ort, (path) => readFile(join(bundle, path)));
}

export async function openPipeline(
  graph: StoredGraph,
  options: Pick<EvaluateOptions, 'models' | 'state'>,
): Promise<Pipeline> {
  requireCheckout('Running single stages');
  const bundle = options.models ?? (await installedBundle(options.state));
  const manifest = await verifyBundle(bundle);
  const lexicon = lexiconInFile(graph.lexiconFile);
  const readJson = async (path: string): Promise<unknown> =>
    JSON.parse(await readFile(join(bundle, path), 'utf8'));
  return { lexicon, models: await loadModels({ manifest, readJson, runtime: runtimeOf(bundle) }, lexicon) };
}
