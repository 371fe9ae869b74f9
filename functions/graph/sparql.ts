import type { Bindings } from '../env.ts';
import { cacheOf, HOUR } from '../wikidata/cache.ts';
import { queryWikidata } from '../wikidata/client.ts';
import { deadlineOf, endpointsOf, graphKind } from '../wikidata/settings.ts';
import { queryInTurn } from './endpoints.ts';
import type { Endpoints, Graph } from './endpoints.ts';
import { exchange } from './exchange.ts';

export { GraphError } from './error.ts';

const DEADLINE_MS = 60_000;

/** The graph that this server answers from. */
export function graphOf(env: Bindings): Graph {
  const kind = graphKind(env);
  const urls = endpointsOf(env);
  if (kind === 'wikidata') {
    const cache = cacheOf(env);
    return {
      kind,
      query: (sparql, deadlineMs = Infinity) =>
        cache.one(`${urls} ${sparql}`, HOUR, () =>
          queryWikidata(env, sparql, Math.min(deadlineMs, deadlineOf(env))),
        ),
    };
  }
  const endpoints: Endpoints = {
    urls,
    nameOf: (url) => (urls.length > 1 ? `The graph at ${URL.parse(url)?.host}` : 'The graph'),
    send: (request) => exchange(request, env.GRAPH),
  };
  return { kind, query: (sparql, deadlineMs = DEADLINE_MS) => queryInTurn(endpoints, sparql, deadlineMs) };
}
