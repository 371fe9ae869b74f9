/** The product on loopback: the Worker in workerd, with the state's lexicon and graph. */
import { InputError } from '../../core/errors.ts';
import { embeddedEndpoint } from '../graph/endpoint.ts';
import { lexiconMount, openGraph } from '../graph/store.ts';
import type { StoredGraph } from '../graph/store.ts';
import { servingAdvice } from '../graph/summary.ts';
import { installedBundle } from '../model/installed.ts';
import { startWorkerd } from '../workerd.ts';
import { build, siteOf } from './build.ts';
import { scriptOf, wranglerConfig } from './config.ts';
import { EXPORT_BINDINGS, startNightlyExports } from './exports.ts';
import { checkLiveOptions, LIVE_OBJECTS, startUpkeep } from './live.ts';
import type { LiveOptions } from './live.ts';
import { claimStorage, idleStorage, privateMount } from './storage.ts';
import type { Storage } from './storage.ts';

/** Long enough for a small graph to load again unnoticed, and less than the health check waits. */
const RELOAD_PATIENCE_MS = 1000;

export interface ServerOptions extends LiveOptions {
  state: string;
  /** Any free port by default. */
  port?: number;
  models?: string;
  /** In the order to try them. */
  sparql?: string[];
  /** More of the Worker's variables. */
  variables?: Record<string, unknown>;
  entry?: string;
  /** Exports each night, and at once if the last export was cut off. */
  nightly?: boolean;
  /** It will only be asked questions, and so starts without what reviews and exports need. */
  onlyAsked?: boolean;
  /** While the embedded graph loads again, queries are refused rather than kept waiting. */
  isImpatient?: boolean;
  /** Loads the embedded graph while workerd starts. */
  preload?: boolean;
  /** Takes the Worker's line about each request. Faults go to standard error in any case. */
  onLog?(line: string): void;
  /** Runs the Worker as it is deployed, with logins and rate limits. `outbound` answers all that it fetches. */
  deployment?: { variables: Record<string, unknown>; outbound?(request: Request): Promise<Response> };
}

export interface Server {
  url: string;
  graph: StoredGraph;
  /** The earlier server on the same state folder, which has its reviews. */
  reviewsAt?: string;
  /** Loads the embedded graph now, rather than for the first question that needs it. */
  loadGraph(): Promise<void>;
  close(): Promise<void>;
}

/** Without `storage`, the server answers questions and has no reviews. */
export async function launch(options: ServerOptions, storage?: Storage): Promise<Server> {
  const { state, port = 0, models = await installedBundle(state), sparql, live, entry, deployment } = options;
  checkLiveOptions(options);
  const [built, graph] = await Promise.all([build(entry), openGraph(state)]);
  const site = await siteOf(state, built, models);
  const config = wranglerConfig();
  const isEmbedded = !sparql && !live;
  const patienceMs = options.isImpatient ? RELOAD_PATIENCE_MS : undefined;
  const embedded =
    isEmbedded && graph.embeddable ? embeddedEndpoint(graph.triplesFile, { patienceMs }) : undefined;
  // A failure is reported by the first query, which tries again.
  if (options.preload) embedded?.ready().catch(() => {});
  const tooLarge = (): Response => new Response(servingAdvice(graph), { status: 503 });
  // A live server writes, so without the storage it needs a folder that no other process has open.
  const scratch = live && !storage ? privateMount(graph) : undefined;
  const mount = storage?.mount(graph) ?? scratch?.mount ?? lexiconMount(graph);
  let stopUpkeep: (() => void) | undefined;

  const miniflare = await startWorkerd({
    host: '127.0.0.1',
    port,
    handleStructuredLogs({ level, message }: { level: string; message: string }) {
      if (level === 'error' || level === 'warn') console.error(message);
      options.onLog?.(message);
    },
    ...scriptOf(built.worker),
    assets: {
      directory: site,
      binding: config.assets.binding,
      // Locally the Worker sees every request, to refuse other hosts and origins.
      run_worker_first: deployment ? config.assets.run_worker_first : true,
      routerConfig: { has_user_worker: true },
    },
    bindings: {
      ...(live
        ? { CONTACT: options.contact, WIKIDATA_API: options.wikidataApi ?? '' }
        : { GRAPH_KIND: sparql ? 'imported' : graph.kind }),
      SPARQL_URL: isEmbedded ? 'http://graph.local/' : (sparql?.join(' ') ?? ''),
      ...options.variables,
      ...deployment?.variables,
    },
    ...(storage && !entry && !options.onlyAsked && EXPORT_BINDINGS),
    outboundService: deployment?.outbound,
    ratelimits:
      deployment && Object.fromEntries(config.ratelimits.map(({ name, ...limit }) => [name, limit])),
    serviceBindings: {
      ...(!deployment && { LOOPBACK: () => new Response() }),
      ...(isEmbedded && { GRAPH: embedded?.fetch ?? tooLarge }),
    },
    ...mount,
    ...(live && {
      d1Databases: { ...mount.d1Databases, CACHE: 'cache' },
      durableObjects: LIVE_OBJECTS,
    }),
  });
  let stopExports: (() => void) | undefined;
  const close = async (): Promise<void> => {
    stopUpkeep?.();
    stopExports?.();
    await Promise.allSettled([miniflare.dispose(), embedded?.close()]);
    storage?.release();
    scratch?.remove();
  };
  try {
    const prepares = storage !== undefined && !(options.onlyAsked && storage.isMigrated());
    const [{ origin }, databases] = await Promise.all([
      miniflare.ready,
      prepares || live ? import('./databases.ts') : undefined,
    ]);
    const wasCutOff = prepares && (await databases!.prepareReviews(miniflare, !deployment));
    if (prepares) storage.markMigrated();
    if (live) await databases!.prepareCache(miniflare);
    if (live && !deployment) stopUpkeep = await startUpkeep(miniflare);
    if (storage && options.nightly) stopExports = startNightlyExports(miniflare, wasCutOff);
    return { url: origin, graph, close, loadGraph: async () => embedded?.ready() };
  } catch (cause) {
    await close();
    const isTaken = /address already in use|ADDRINUSE|ADDRESS_IN_USE/i.test(String(cause));
    throw isTaken ? new InputError(`Port ${port} is in use. Choose another with --port.`, { cause }) : cause;
  }
}

/** With the storage, or beside the server that has it. */
async function launchOn(options: ServerOptions, storage: Storage | URL | null): Promise<Server> {
  if (!storage || storage instanceof URL) return { ...(await launch(options)), reviewsAt: storage?.origin };
  try {
    return await launch(options, storage);
  } catch (error) {
    storage.release();
    throw error;
  }
}

/** The whole product, until it is closed. */
export async function startServer(options: ServerOptions): Promise<Server> {
  const storage = await claimStorage(options.state);
  const server = await launchOn({ nightly: true, ...options }, storage);
  if (!(storage instanceof URL)) storage.share(server.url);
  return server;
}

async function closeAfter<Result>(
  server: Server,
  work: (server: Server) => Promise<Result>,
): Promise<Result> {
  try {
    return await work(server);
  } finally {
    await server.close();
  }
}

/** For a command that asks questions. If no server has the storage, it takes that for `reviews` or a live cache. */
export async function withServer<Result>(
  options: ServerOptions & { reviews?: boolean },
  work: (server: Server) => Promise<Result>,
): Promise<Result> {
  const { live, reviews, state } = options;
  const storage = live ? await claimStorage(state) : reviews ? await idleStorage(state) : null;
  return closeAfter(await launchOn(options, storage), work);
}

/** For a command that reads or writes reviews: at `--url`, in the running `quiddity serve`, or in a server of its own. */
export async function withReviews<Result>(
  options: ServerOptions & { url?: string },
  work: (url: string) => Promise<Result>,
): Promise<Result> {
  if (options.url) return work(options.url);
  const storage = await claimStorage(options.state);
  if (storage instanceof URL) return work(storage.origin);
  return closeAfter(await launchOn(options, storage), ({ url }) => work(url));
}
