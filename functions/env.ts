import type { AccountVariables } from './accounts/settings.ts';
import type { GpuVariables } from './inference/gpu-settings.ts';
import type { LinkerVariables } from './linkers/settings.ts';
import type { WikidataGate } from './wikidata/gate.ts';
import type { WikidataVariables } from './wikidata/settings.ts';

/** Declared in wrangler.toml. */
export type RateLimits = Partial<
  Record<`${'ASK' | 'READ' | 'KEY' | 'DOWNLOAD' | 'FEEDBACK' | 'SIGN_IN' | 'USER'}_LIMIT`, RateLimit>
>;

export interface Bindings
  extends AccountVariables, GpuVariables, LinkerVariables, WikidataVariables, RateLimits {
  /** `false` keeps no reply. */
  ANSWER_CACHE?: unknown;
  /** The pages, and the model bundle under /models/. */
  ASSETS: Fetcher;
  LEXICON: D1Database;
  /** Accounts and reviews: use `databaseOf`. */
  DB?: D1Database;
  /** These two are bound only when live. Use `graphOf` and `lexiconOf`. */
  CACHE: D1Database;
  WIKIDATA_GATE: DurableObjectNamespace<WikidataGate>;
  /** Exported versions, and the Workflow that writes them. A server with no `DB` has neither. */
  DATASETS: R2Bucket;
  EXPORT: Workflow;
  /** Serves SPARQL_URL when the graph is embedded. */
  GRAPH?: Fetcher;
  /** The mark of `quiddity serve`: use `isLocal`. */
  LOOPBACK?: Fetcher;
}

export interface App {
  Bindings: Bindings;
}
