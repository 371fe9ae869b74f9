/** The embedded graph for a command that queries it without a server. */
import { queryInTurn } from '../../functions/graph/endpoints.ts';
import type { Endpoints } from '../../functions/graph/endpoints.ts';
import { exchange } from '../../functions/graph/exchange.ts';
import type { Graph } from '../../functions/graph/endpoints.ts';
import { embeddedEndpoint } from './endpoint.ts';
import type { EmbeddedEndpoint } from './endpoint.ts';
import type { StoredGraph } from './store.ts';

export const DEADLINE_MS = 60_000;

export const endpointsAt = (graph: EmbeddedEndpoint | string[]): Endpoints => ({
  urls: Array.isArray(graph) ? graph : ['http://graph.local/'],
  nameOf: () => 'The graph',
  send: (request) =>
    exchange(
      request,
      Array.isArray(graph) ? undefined : { fetch: (url, init) => graph.fetch(new Request(url, init)) },
    ),
});

/** The triples are loaded at the first query. */
export async function withEmbeddedGraph<Result>(
  { kind, triplesFile }: StoredGraph,
  work: (graph: Graph) => Promise<Result>,
): Promise<Result> {
  const embedded = embeddedEndpoint(triplesFile, { deadlineMs: DEADLINE_MS });
  const endpoints = endpointsAt(embedded);
  try {
    return await work({
      kind,
      query: async (sparql) => (await embedded.ready(), queryInTurn(endpoints, sparql, DEADLINE_MS)),
    });
  } finally {
    await embedded.close();
  }
}
