/** Lets `quiddity serve` take up an import or a promotion that another command made. */
import { basename } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Registry } from '../graph/registry.ts';
import { installedBundle } from '../model/installed.ts';
import { startServer } from './server.ts';
import type { Server, ServerOptions } from './server.ts';

const POLL_MS = 200;

/** Starts the server again on its port whenever the state has another graph or model. It never returns. */
export async function follow(
  options: ServerOptions,
  onStart: (server: Server) => Promise<void>,
): Promise<never> {
  const { state, models } = options;
  const registry = new Registry(state);
  const installed = async () =>
    `${registry.use('imported')?.folder} ${models ?? (await installedBundle(state))}`;
  for (let { port } = options; ;) {
    const served = await installed();
    const server = await startServer({ ...options, port });
    port = Number(new URL(server.url).port);
    await onStart(server);
    // A state that cannot be read is no reason to stop answering.
    while ((await installed().catch(() => served)) === served) await setTimeout(POLL_MS);
    console.error('The graph or the model has changed. Starting again…');
    await server.close();
    registry.release(basename(server.graph.folder));
  }
}
