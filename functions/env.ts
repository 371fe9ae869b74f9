import type { GraphKind } from '../core/reply.ts';
import type { AccountVariables } from './accounts/settings.ts';

/** Declared in wrangler.toml. */
export type RateLimits = Partial<Record<'FEEDBACK_LIMIT' | 'SIGN_IN_LIMIT' | 'USER_LIMIT', RateLimit>>;

export interface Bindings extends AccountVariables, RateLimits {
  /** The pages, and the model bundle under /models/. */
  ASSETS: Fetcher;
  LEXICON: D1Database;
  /** Accounts and reviews: use `databaseOf`. */
  DB?: D1Database;
  GRAPH_KIND: GraphKind;
  SPARQL_URL: string;
  /** Serves SPARQL_URL when the graph is embedded. */
  GRAPH?: Fetcher;
  /** The mark of `quiddity serve`: use `isLocal`. */
  LOOPBACK?: Fetcher;
}

export interface App {
  Bindings: Bindings;
}
