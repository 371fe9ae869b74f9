/** The embedded graph for a command that queries it without a server. */
import { queryInTurn } from '../../functions/graph/endpoints.ts';
import type { Endpoints } from '../../functions/graph/endpoints.ts';
import { exchange } from '../../functions/graph/exchange.ts';
import type { Graph } from '../../functions/graph/endpoints.ts';
import { embeddedEndpoint } from './endpoint.ts';
import type { StoredGraph } from './store.ts';

const DEADLINE_MS = 60_000;

/** The triples are loaded at the first query. */
export async function withEmbeddedGraph<Result>(
  { kind, triplesFile }: StoredGraph,
  work: (graph: Graph) => Promise<Result>,
): Promise<Result> {
  const embedded = embeddedEndpoint(triplesFile, { deadlineMs: DEADLINE_MS });
  const endpoints: Endpoints = {
    urls: ['http://graph.local/'],
    nameOf: () => 'The graph',
    send: (request) => exchange(request, { fetch: (url, init) => embedded.fetch(new Request(url, init)) }),
  };
  try {
    return await work({
      kind,
      query: async (sparql) => (await embedded.ready(), queryInTurn(endpoints, sparql, DEADLINE_MS)),
    });
  } finally {
    await embedded.close();
  }
}
