import { Command } from 'commander';
import { askServer } from '../client.ts';
import { servingAdvice } from '../graph/summary.ts';
import { formatCount } from '../progress.ts';
import { follow } from '../server/follow.ts';
import type { Server, ServerOptions } from '../server/server.ts';
import { modelsOption, stateOption, wholeNumber, withGraphOptions } from './options.ts';
import { withServiceOptions } from './service-options.ts';

async function welcome(server: Server, options: ServerOptions): Promise<void> {
  const { kind, counts, embeddable } = server.graph;
  const graph = options.live
    ? 'Wikidata'
    : (options.sparql?.join(', then ') ?? `the ${kind} graph (${formatCount(counts.entities)} entities)`);
  if (!options.live && !options.sparql && !embeddable) console.error(servingAdvice(server.graph));
  if (!options.live && options.sparql && kind === 'starter') {
    console.error('Names come from the starter graph. For more, add --live or run `quiddity graph import`.');
  }
  if (server.reviewsAt) console.error(`The reviews of this state folder are at ${server.reviewsAt}/review.`);
  console.log(`Quiddity is at ${server.url}, answering from ${graph}. Ctrl+C stops it.`);
  // Loads the models and the graph while the user is still typing.
  await Promise.all([
    askServer(server.url, { question: 'Who wrote Hamlet?', execute: false }),
    server.loadGraph(),
  ]);
}

const serve = (options: ServerOptions & { log?: true }): Promise<void> =>
  follow({ ...options, isImpatient: true, onLog: options.log && console.log }, (server) =>
    welcome(server, options),
  );

export const serveCommand = (): Command =>
  withServiceOptions(withGraphOptions(new Command('serve')))
    .description('serve the page and the API on 127.0.0.1')
    .option('--port <port>', 'the port, or 0 for any free one', wholeNumber(0, 65535), 8787)
    .option('--log', 'print a line of JSON for each request to the API')
    .addOption(modelsOption())
    .addOption(stateOption())
    .action(serve);
