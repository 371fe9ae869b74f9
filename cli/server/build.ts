/** Builds the Worker and its static assets, once for each state of the source. */
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, globSync, readFileSync, statSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { copyBundle, verifyBundle } from '../bundle.ts';
import { ROOT } from '../paths.ts';

const BUILDS = join(ROOT, 'dist');
const SOURCES = [
  '{core,functions,web}/**/*.*',
  'web/public/_headers',
  'data/starter-cases.json',
  'wrangler.toml',
  'package-lock.json',
];
/** Older builds are removed, and a server that has run for a while may still be using a recent one. */
const KEPT_BUILDS = 8;

export const NO_OUTSIDE_CALLS = {
  CLOUDFLARE_CF_FETCH_ENABLED: 'false',
  WRANGLER_HIDE_BANNER: 'true',
  WRANGLER_SEND_ERROR_REPORTS: 'false',
  WRANGLER_SEND_METRICS: 'false',
};

export interface Build {
  worker: string;
  site: string;
}

async function runTool(script: string, ...args: string[]): Promise<void> {
  const env = { ...process.env, ...NO_OUTSIDE_CALLS, NODE_ENV: 'production' };
  await promisify(execFile)(process.execPath, [join(ROOT, 'node_modules', script), ...args], {
    cwd: ROOT,
    env,
  });
}

async function removeOldBuilds(): Promise<void> {
  const usedAt = (folder: string): number => statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const builds = globSync('*', { cwd: BUILDS }).map((name) => join(BUILDS, name));
  for (const folder of builds.sort((a, b) => usedAt(b) - usedAt(a)).slice(KEPT_BUILDS)) {
    await rm(folder, { recursive: true, force: true });
  }
}

/** `entry` replaces the Worker's own, for the benchmark's floor. */
export async function build(bundle: string, entry = 'functions/worker.ts'): Promise<Build> {
  const fingerprint = createHash('sha256').update(JSON.stringify(await verifyBundle(bundle)));
  for (const file of [entry, ...globSync(SOURCES, { cwd: ROOT }).sort()]) {
    fingerprint.update(file).update(readFileSync(join(ROOT, file)));
  }
  const folder = join(BUILDS, fingerprint.digest('hex').slice(0, 12));
  const partsOf = (root: string): Build => ({ worker: join(root, 'worker'), site: join(root, 'site') });

  if (!existsSync(folder)) {
    console.error('Building…');
    await mkdir(BUILDS, { recursive: true });
    const draft = await mkdtemp(join(BUILDS, 'draft-'));
    const { worker, site } = partsOf(draft);
    try {
      await runTool('vite/bin/vite.js', 'build', 'web', '--outDir', site);
      await copyBundle(bundle, join(site, 'models'));
      await runTool(
        'wrangler/bin/wrangler.js',
        'deploy',
        entry,
        '--dry-run',
        '--assets',
        site,
        '--outdir',
        worker,
      );
      await rename(draft, folder);
    } catch (error) {
      // Another command may have finished the same build first.
      if (!existsSync(folder)) throw error;
    } finally {
      await rm(draft, { recursive: true, force: true });
    }
    await removeOldBuilds();
  }
  await utimes(folder, new Date(), new Date());
  return partsOf(folder);
}
