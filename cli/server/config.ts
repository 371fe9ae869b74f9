/** What a local server takes from wrangler.toml and from a build. */
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import { ROOT } from '../paths.ts';

interface WranglerConfig {
  compatibility_date: string;
  assets: { binding: string; run_worker_first: string[] };
  vars?: Record<string, unknown>;
  d1_databases: { binding: string; database_name: string; database_id?: string }[];
  ratelimits: { name: string }[];
}

export const wranglerConfig = (): WranglerConfig =>
  parse(readFileSync(join(ROOT, 'wrangler.toml'), 'utf8')) as unknown as WranglerConfig;

/** The built Worker, as options for `startWorkerd`. */
export function scriptOf(worker: string) {
  const modulesOf = <Type>(pattern: string, type: Type) =>
    globSync(pattern, { cwd: worker }).map((name) => ({ type, path: join(worker, name) }));
  return {
    compatibilityDate: wranglerConfig().compatibility_date,
    modulesRoot: worker,
    modules: [...modulesOf('*.js', 'ESModule' as const), ...modulesOf('*.wasm', 'CompiledWasm' as const)],
  };
}
