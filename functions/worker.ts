/** The Worker: its routes, its scheduled jobs and its Durable Objects. */
import type { Bindings } from './env.ts';
import app from './index.ts';
import { UPKEEP_CRON } from './wikidata/settings.ts';
import { keepUp } from './wikidata/upkeep.ts';

export { WikidataGate } from './wikidata/gate.ts';

/** A job for each of the crons in wrangler.toml. */
const JOBS: Record<string, (env: Bindings) => Promise<void>> = {
  [UPKEEP_CRON]: keepUp,
};

export default {
  fetch: app.fetch,
  scheduled: ({ cron }, env) => JOBS[cron]?.(env),
} satisfies ExportedHandler<Bindings>;
