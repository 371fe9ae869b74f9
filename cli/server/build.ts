/** Builds the Worker and the pages once for each state of the source, and joins the pages to a model bundle. */
import { execFile } from 'node:child_process';
import { createHash, hash } from 'node:crypto';
import { globSync, readFileSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { InputError } from '../../core/errors.ts';
import { copyBundle, fitsEdge, verifyBundle } from '../bundle.ts';
import { lockInTurn } from '../lock.ts';
import { IS_INSTALLED, LIBRARY, ROOT } from '../paths.ts';
import { madeOnce } from './made-once.ts';

const WORKER = 'functions/worker.ts';
const SOURCES = [
  '{core,functions,web}/**/*.*',
  'web/public/_headers',
  'data/starter-cases.json',
  'wrangler.toml',
  'package-lock.json',
];

export const WRANGLER = 'wrangler/bin/wrangler.js';

/** How Node runs one of the build tools, none of which then calls its maker. */
export const toolCall = (script: string, args: string[]) => ({
  args: [join(ROOT, 'node_modules', script), ...args],
  cwd: ROOT,
  env: {
    ...process.env,
    NODE_ENV: 'production',
    CLOUDFLARE_CF_FETCH_ENABLED: 'false',
    WRANGLER_HIDE_BANNER: 'true',
    WRANGLER_SEND_ERROR_REPORTS: 'false',
    WRANGLER_SEND_METRICS: 'false',
  },
});

export async function runTool(script: string, ...given: string[]): Promise<void> {
  const { args, ...options } = toolCall(script, given);
  await promisify(execFile)(process.execPath, args, options);
}

export function requireCheckout(task: string): void {
  if (IS_INSTALLED)
    throw new InputError(`${task} needs a clone of Quiddity's repository: the package has no sources.`);
}

export interface Build {
  worker: string;
  pages: string;
}

const partsOf = (folder: string): Build => ({ worker: join(folder, 'worker'), pages: join(folder, 'pages') });

/** `entry` replaces the Worker's own, for benchmarks. */
export async function build(entry = WORKER): Promise<Build> {
  if (entry !== WORKER) requireCheckout(`Building ${entry}`);
  if (IS_INSTALLED) return partsOf(LIBRARY);
  const fingerprint = createHash('sha256');
  for (const file of [entry, ...globSync(SOURCES, { cwd: ROOT }).sort()])
    fingerprint.update(file).update(readFileSync(join(ROOT, file)));
  const folder = await madeOnce(join(ROOT, 'dist'), fingerprint.digest('hex'), async (draft) => {
    console.error('Building…');
    // Vite fails if another build is under way in the same clone.
    using _lock = await lockInTurn(join(ROOT, 'node_modules/.cache/build.lock'));
    const { worker, pages } = partsOf(draft);
    await runTool('vite/bin/vite.js', 'build', 'web', '--outDir', pages);
    await runTool(WRANGLER, 'deploy', entry, '--dry-run', '--assets', pages, '--outdir', worker);
  });
  return partsOf(folder);
}

/** The Worker's static assets, in the state folder: the pages, and the bundle under models/. */
export async function siteOf(state: string, { pages }: Build, bundle: string): Promise<string> {
  // Every other file of the pages is named after its content.
  const entries = globSync(['**/*.{html,svg}', '_headers'], { cwd: pages }).sort();
  const contents = entries.map((name) => readFileSync(join(pages, name), 'utf8'));
  const manifest = await verifyBundle(bundle);
  if (!fitsEdge(manifest))
    throw new InputError(
      `${bundle} has a file of over 25 MiB, too large for a Worker. Serve it with \`quiddity gpu-server\`.`,
    );
  const fingerprint = hash('sha256', JSON.stringify([entries, contents, manifest]));
  return madeOnce(resolve(state, 'sites'), fingerprint, async (draft) => {
    await cp(pages, draft, { recursive: true });
    await copyBundle(bundle, join(draft, 'models'));
  });
}
