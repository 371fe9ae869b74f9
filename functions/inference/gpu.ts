/** The GPU tier as an isolate knows it: which bundle it holds, and whether it has been failing. */
import { sha256 } from 'hono/utils/crypto';
import { fittingManifest } from '../../core/inference/fit.ts';
import type { FittingManifest } from '../../core/inference/fit.ts';
import { BUNDLE_FORMAT } from '../../core/model/bundle.ts';
import type { Lexicon } from '../lexicon/lexicon.ts';
import { Breaker } from '../outside/breaker.ts';
import { ServiceError } from '../outside/fetch-json.ts';
import { loadModels } from '../pipeline/models.ts';
import type { Models } from '../pipeline/models.ts';
import { gpuClient } from './gpu-client.ts';
import type { GpuClient } from './gpu-client.ts';
import { gpuSettings } from './gpu-settings.ts';
import type { GpuSettings, GpuVariables } from './gpu-settings.ts';
import { TierError } from './tier-error.ts';

const MANIFEST_LIFE_MS = 60_000;
const HEALTH_DEADLINE_MS = 2000;

export interface Gpu {
  settings: GpuSettings;
  /** Undefined if the tier's bundle is not wanted. Throws a `TierError` if the tier fails. */
  use<Result>(
    work: (models: Models) => Promise<Result>,
    isWanted?: (manifest: FittingManifest) => boolean,
  ): Promise<Result | undefined>;
}

const breaker = new Breaker();
let known: { manifest: FittingManifest; until: number } | undefined;
let held: { version: string; models: Promise<Models> } | undefined;

async function manifestOf(client: GpuClient): Promise<FittingManifest> {
  if (known && Date.now() < known.until) return known.manifest;
  const manifest = fittingManifest(await client.readFile('manifest.json'));
  if (!manifest) throw new ServiceError(`holds a bundle that is not of format ${BUNDLE_FORMAT}`);
  known = { manifest, until: Date.now() + MANIFEST_LIFE_MS };
  return manifest;
}

function load(client: GpuClient, manifest: FittingManifest, lexicon: Lexicon): Promise<Models> {
  async function readJson(path: string): Promise<unknown> {
    const text = await client.readFile(path);
    if ((await sha256(text)) !== manifest.files.find((file) => file.path === path)?.sha256)
      throw new ServiceError(`sent a ${path} that does not match its checksum`);
    return JSON.parse(text);
  }
  // Each question brings its own runtime, with its own deadline.
  const runtime = Promise.resolve(client.runtimeOf(manifest.version, { fragments: [], properties: [] }));
  return loadModels({ manifest, readJson, runtime }, lexicon).catch((cause: unknown) => {
    throw cause instanceof ServiceError
      ? cause
      : new ServiceError('holds a bundle that cannot be loaded', { cause });
  });
}

export function gpuOf(
  env: GpuVariables,
  lexicon: Lexicon,
  context: Pick<ExecutionContext, 'waitUntil'>,
): Gpu | undefined {
  const settings = gpuSettings(env);
  if (!settings || 'problem' in settings) return undefined;
  const client = gpuClient(settings);

  async function modelsOf(manifest: FittingManifest): Promise<Models> {
    if (held?.version !== manifest.version) {
      held = { version: manifest.version, models: load(client, manifest, lexicon) };
      // As at the edge: other requests wait on this promise, and a failure is tried again.
      context.waitUntil(held.models.catch(() => (held = undefined)));
    }
    const models = await held.models;
    return { ...models, ...client.runtimeOf(manifest.version, models.vocabulary) };
  }

  return {
    settings,
    async use(work, isWanted = () => true) {
      const attempt = async () => {
        const manifest = await manifestOf(client);
        return isWanted(manifest) ? work(await modelsOf(manifest)) : undefined;
      };
      if (!breaker.admits()) throw new TierError(`The GPU tier ${breaker.cause}, and is being left to rest.`);
      try {
        const result = await attempt().catch((error: unknown) => {
          if (!(error instanceof ServiceError && error.status === 404 && known)) throw error;
          // The tier has been given another bundle since its manifest was read.
          known = undefined;
          return attempt();
        });
        breaker.succeeded();
        return result;
      } catch (cause) {
        if (!(cause instanceof ServiceError)) {
          breaker.succeeded();
          throw cause;
        }
        known = undefined;
        breaker.failed(cause);
        throw new TierError(`The GPU tier ${cause.message}.`, { cause });
      }
    },
  };
}

/** For `/api/health`. */
export async function gpuProblems(env: GpuVariables): Promise<string[]> {
  const settings = gpuSettings(env);
  if (!settings) return [];
  if ('problem' in settings) return [`GPU tier: ${settings.problem}`];
  if (breaker.isResting()) return [`GPU tier: it ${breaker.cause}.`];
  const client = gpuClient({
    ...settings,
    GPU_DEADLINE_MS: Math.min(HEALTH_DEADLINE_MS, settings.GPU_DEADLINE_MS),
  });
  return manifestOf(client).then(
    () => [],
    (error: Error) => [`GPU tier: it ${error.message}.`],
  );
}
