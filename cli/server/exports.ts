/** What a local server does for exports that Cloudflare does for a deployment. */
import { desc } from 'drizzle-orm';
import { drizzle } from 'drizzle-orm/d1';
import type { Miniflare } from 'miniflare';
import { NIGHTLY_CRON, NIGHTLY_HOUR_UTC } from '../../core/export/api.ts';
import { CUT_OFF, exportRuns, IS_RUNNING } from '../../functions/exports/schema.ts';

const HOUR_MS = 60 * 60 * 1000;
const CHECK_MS = 60 * 1000;

/** Options for `convertV4MiniflareOptions`. */
export const EXPORT_BINDINGS = {
  r2Buckets: { DATASETS: 'datasets' },
  workflows: { EXPORT: { name: 'quiddity-export', className: 'ExportWorkflow' } },
};

/** Local Workflows end with their process. Gives whether the last export ended so. */
export async function failCutOffExport(miniflare: Miniflare): Promise<boolean> {
  const database = drizzle(await miniflare.getD1Database('DB'));
  await database.update(exportRuns).set(CUT_OFF).where(IS_RUNNING);
  const [last] = await database.select().from(exportRuns).orderBy(desc(exportRuns.id)).limit(1);
  return last?.error === CUT_OFF.error;
}

const nightNumber = (): number => Math.floor((Date.now() / HOUR_MS - NIGHTLY_HOUR_UTC) / 24);

/** Fires the cron each night, until the result is called. It watches the clock, so a machine that slept catches up. */
export function startNightlyExports(miniflare: Miniflare, isDue: boolean): () => void {
  async function fire(): Promise<void> {
    const { outcome } = await (await miniflare.getWorker()).scheduled({ cron: NIGHTLY_CRON });
    if (outcome !== 'ok') throw new Error(outcome);
  }
  const run = () => fire().catch((error) => console.error(`The nightly export did not start: ${error}`));
  let night = nightNumber();
  if (isDue) void run();
  const timer = setInterval(() => {
    if (nightNumber() > night) void run();
    night = nightNumber();
  }, CHECK_MS).unref();
  return () => clearInterval(timer);
}
