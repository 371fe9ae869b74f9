/** The product on loopback: the Worker in workerd, with the state's lexicon and graph. */
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { convertV4MiniflareOptions, Miniflare } from 'miniflare';
import { parse } from 'smol-toml';
import { InputError } from '../../core/errors.ts';
import { embeddedEndpoint } from '../graph/endpoint.ts';
import { lexiconMount, openGraph } from '../graph/store.ts';
import type { StoredGraph } from '../graph/store.ts';
import { servingAdvice } from '../graph/summary.ts';
import { RELEASED_BUNDLE, ROOT } from '../paths.ts';
import { build } from './build.ts';

export interface ServerOptions {
  state: string;
  /** Any free port by default. */
  port?: number;
  models?: string;
  sparql?: string;
  entry?: string;
}

export interface Server {
  url: string;
  graph: StoredGraph;
  /** Loads the embedded graph now, rather than for the first question that needs it. */
  loadGraph(): Promise<void>;
  close(): Promise<void>;
}

interface WranglerConfig {
  compatibility_date: string;
  assets: { binding: string; run_worker_first: string[] };
}

export async function startServer({
  state,
  port = 0,
  models = RELEASED_BUNDLE,
  sparql,
  entry,
}: ServerOptions): Promise<Server> {
  const [{ worker, site }, graph] = await Promise.all([build(models, entry), openGraph(state)]);
  const config = parse(readFileSync(join(ROOT, 'wrangler.toml'), 'utf8')) as unknown as WranglerConfig;
  const embedded = !sparql && graph.embeddable ? embeddedEndpoint(graph.triplesFile) : undefined;
  const tooLarge = (): Response => new Response(servingAdvice(graph), { status: 503 });
  const modulesOf = <Type>(pattern: string, type: Type) =>
    globSync(pattern, { cwd: worker }).map((name) => ({ type, path: join(worker, name) }));

  const miniflare = new Miniflare(
    convertV4MiniflareOptions({
      host: '127.0.0.1',
      port,
      cf: false,
      compatibilityDate: config.compatibility_date,
      modulesRoot: worker,
      modules: [...modulesOf('*.js', 'ESModule' as const), ...modulesOf('*.wasm', 'CompiledWasm' as const)],
      assets: {
        directory: site,
        binding: config.assets.binding,
        run_worker_first: config.assets.run_worker_first,
        routerConfig: { has_user_worker: true },
      },
      bindings: { GRAPH_KIND: sparql ? 'imported' : graph.kind, SPARQL_URL: sparql ?? 'http://graph.local/' },
      serviceBindings: sparql ? {} : { GRAPH: embedded?.fetch ?? tooLarge },
      ...lexiconMount(graph),
    } as Parameters<typeof convertV4MiniflareOptions>[0]),
  );
  const close = async (): Promise<void> =>
    void (await Promise.allSettled([miniflare.dispose(), embedded?.close()]));
  try {
    const { origin } = await miniflare.ready;
    return { url: origin, graph, close, loadGraph: async () => embedded?.ready() };
  } catch (cause) {
    await close();
    const isTaken = /address already in use|ADDRINUSE|ADDRESS_IN_USE/i.test(String(cause));
    throw isTaken ? new InputError(`Port ${port} is in use. Choose another with --port.`, { cause }) : cause;
  }
}

export async function withServer<Result>(
  options: ServerOptions,
  work: (server: Server) => Promise<Result>,
): Promise<Result> {
  const server = await startServer(options);
  try {
    return await work(server);
  } finally {
    await server.close();
  }
}
