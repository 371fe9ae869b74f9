/** What one service lets this server send, and when it may send again. */
import { isQueryTimeout } from '../graph/exchange.ts';
import type { Incoming } from '../graph/exchange.ts';

const MINUTE_MS = 60_000;
const DEFAULT_PAUSE_SECONDS = 60;
/** Blazegraph's "too many at once" has no `Retry-After`, and passes quickly. */
const CROWDED_PAUSE_SECONDS = 5;
/** A 403 is a ban or a closed door, and knocking makes neither better. */
const FORBIDDEN_PAUSE_SECONDS = 600;

export type Service = 'api' | 'sparql';

/** All but `atOnce` are for any 60 seconds. */
export interface Limits {
  atOnce: number;
  requests: number;
  errors: number;
  busyMs: number;
}

/** A little under what Wikimedia allows: 200 API requests; 240 queries, 30 errors and 60 s of query time. */
const PUBLIC_LIMITS: Record<Service, Limits> = {
  api: { atOnce: 3, requests: 180, errors: Infinity, busyMs: Infinity },
  sparql: { atOnce: 4, requests: 200, errors: 25, busyMs: 55_000 },
};
const OWN_LIMITS: Limits = { atOnce: 16, requests: Infinity, errors: Infinity, busyMs: Infinity };
const PUBLIC_HOSTS = /(^|\.)(wikidata\.org|qlever\.dev|uni-freiburg\.de)$/;

export function limitsFor(service: Service, url: string, requests?: number): Limits {
  const limits = PUBLIC_HOSTS.test(URL.parse(url)?.hostname ?? '') ? PUBLIC_LIMITS[service] : OWN_LIMITS;
  return { ...limits, requests: requests ?? limits.requests };
}

type Cost = 'requests' | 'errors' | 'busyMs';

export interface Ledger {
  spent: [at: number, cost: Cost, amount: number][];
  pause?: { until: number; status: number };
}

export function spend(ledger: Ledger, now: number, cost: Cost, amount = 1): void {
  ledger.spent = [...ledger.spent.filter(([at]) => at > now - MINUTE_MS), [now, cost, amount]];
}

/** The time at which enough of the last minute's spending will have lapsed. */
function freeAt({ spent }: Ledger, cost: Cost, limit: number): number {
  let total = 0;
  const last = spent.findLast(([, each, amount]) => each === cost && (total += amount) >= limit);
  return last ? last[0] + MINUTE_MS : 0;
}

/** Why no request may go now, if so. */
export function refusal(ledger: Ledger, limits: Limits, now: number): Incoming | undefined {
  const until = (time: number, fault: string): Incoming | undefined =>
    time > now ? { status: 503, fault, retryAfter: Math.ceil((time - now) / 1000) } : undefined;
  const { pause } = ledger;
  const costs: Cost[] = ['requests', 'errors', 'busyMs'];
  return (
    (pause &&
      until(pause.until, `turned a request away (status ${pause.status}), so this server is waiting`)) ??
    until(
      Math.max(...costs.map((cost) => freeAt(ledger, cost, limits[cost]))),
      'has had this server’s share of requests for the minute',
    )
  );
}

/** How many seconds a reply asks the server to stay away. */
export function pauseAfter(service: Service, reply: Incoming): number | undefined {
  if ('fault' in reply) return undefined;
  const { status, body, retryAfter } = reply;
  const isApiLimit =
    service === 'api' && /^\s*{\s*"error"\s*:\s*{\s*"code"\s*:\s*"(ratelimited|maxlag)"/.test(body);
  if (isApiLimit) return retryAfter ?? DEFAULT_PAUSE_SECONDS;
  if (status === 200) return undefined;
  if (retryAfter) return retryAfter;
  if (status === 403) return FORBIDDEN_PAUSE_SECONDS;
  if (status !== 429 || isQueryTimeout(status, body)) return undefined;
  return service === 'api' ? DEFAULT_PAUSE_SECONDS : CROWDED_PAUSE_SECONDS;
}
