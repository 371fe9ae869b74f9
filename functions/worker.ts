/** The Worker: its routes, its scheduled jobs, its Durable Objects and its Workflow. */
import { NIGHTLY_CRON } from '../core/export/api.ts';
import type { Bindings } from './env.ts';
import { startExport } from './exports/runs.ts';
import app from './index.ts';
import { UPKEEP_CRON } from './wikidata/settings.ts';
import { keepUp } from './wikidata/upkeep.ts';

export { ExportWorkflow } from './exports/workflow.ts';
export { WikidataGate } from './wikidata/gate.ts';

/** A job for each of the crons in wrangler.toml. */
const JOBS: Record<string, (env: Bindings) => Promise<unknown>> = {
  [UPKEEP_CRON]: keepUp,
  [NIGHTLY_CRON]: startExport,
};

export default {
  fetch: app.fetch,
  scheduled: async ({ cron }, env) => void (await JOBS[cron]?.(env)),
} satisfies ExportedHandler<Bindings>;
