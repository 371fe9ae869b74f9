/** What a local server does for exports that Cloudflare does for a deployment. */
import type { Miniflare } from 'miniflare';
import { NIGHTLY_CRON, NIGHTLY_HOUR_UTC } from '../../core/export/api.ts';

const HOUR_MS = 60 * 60 * 1000;
const CHECK_MS = 60 * 1000;

/** Options for `startWorkerd`. */
export const EXPORT_BINDINGS = {
  r2Buckets: { DATASETS: 'datasets' },
  workflows: { EXPORT: { name: 'quiddity-export', className: 'ExportWorkflow' } },
};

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
