/** What a local server needs for live Wikidata, which Cloudflare gives a deployment from wrangler.toml. */
import { setTimeout } from 'node:timers/promises';
import type { Miniflare } from 'miniflare';
import { InputError } from '../../core/errors.ts';
import { CONTACT_ADVICE, UPKEEP_CRON } from '../../functions/wikidata/settings.ts';

const UPKEEP_MS = 10 * 60 * 1000;
const START_WAIT_MS = 20_000;

export interface LiveOptions {
  live?: boolean;
  contact?: string;
  wikidataApi?: string;
}

export function checkLiveOptions({ live, contact, wikidataApi }: LiveOptions): void {
  if (live && !contact) throw new InputError(`--live needs --contact ADDRESS. ${CONTACT_ADVICE}`);
  if (!live && (contact || wikidataApi)) throw new InputError('--contact and --wikidata-api need --live.');
}

export const LIVE_OBJECTS = { WIKIDATA_GATE: { className: 'WikidataGate', useSQLite: true } };

/** No cron fires by itself here. Runs the upkeep now and then every so often, until the result is called. */
export async function startUpkeep(miniflare: Miniflare): Promise<() => void> {
  const worker = await miniflare.getWorker();
  // The job logs its own failure, and is cut off if the server closes.
  const run = () => worker.scheduled({ cron: UPKEEP_CRON }).catch(() => {});
  // A slow first fetch goes on behind the questions.
  await Promise.race([run(), setTimeout(START_WAIT_MS, undefined, { ref: false })]);
  const timer = setInterval(run, UPKEEP_MS).unref();
  return () => clearInterval(timer);
}
