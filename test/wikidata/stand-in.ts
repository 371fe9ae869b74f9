/** Wikidata on loopback: the Action API, and two query services in front of one real SPARQL engine. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { actionApi } from './action-api.ts';
import type { Quirks } from './action-api.ts';
import type { Named } from './names.ts';

export interface Call {
  service: 'api' | 'qlever' | 'blazegraph';
  kind: 'search' | 'full text' | 'labels' | 'properties' | 'probe' | 'query';
  parameters: Record<string, string>;
  userAgent?: string;
}

/** Sends something else in place of `body`, the right reply. */
export type Fault = (response: ServerResponse, body: string) => unknown;

const API_KINDS: Record<string, Call['kind']> = {
  wbsearchentities: 'search',
  query: 'full text',
  wbgetentities: 'labels',
};

function kindOf({ action = '', query = '' }: Call['parameters']): Call['kind'] {
  const ofQuery = query.includes('propertyType')
    ? 'properties'
    : query.includes('?reading')
      ? 'probe'
      : 'query';
  return API_KINDS[action] ?? ofQuery;
}

const asQlever = (results: string): string =>
  results
    .replaceAll('#integer"', '#int"')
    .replaceAll('"Point(', '"POINT(')
    .replace(/("-?\d{5,}-\d\d-\d\dT[\d:]+)Z/g, '$1')
    .replace(/}\s*$/, ',"meta":{"query-time-ms":1}}');

/** `engine` is a standard one, so it refuses undeclared prefixes and the label service, as QLever does. */
export async function startStandIn(
  entities: Named[],
  engine: (query: string) => Promise<Response>,
  quirks: Quirks = {},
) {
  const api = actionApi(entities, quirks);

  async function replyTo({ service, parameters, userAgent }: Call): Promise<[status: number, body: string]> {
    if (!/\(.*(@|https?:).*\)/.test(userAgent ?? '')) return [403, 'Please set a user-agent.'];
    if (service === 'api') return [200, JSON.stringify(api(parameters))];
    const query = parameters.query ?? '';
    if (/SAMPLE\((\?\w+)\) AS \1\)/.test(query)) return [400, '{"errorType":"parse_error"}'];
    const response = await engine(query);
    const body = await response.text();
    return [response.status, service === 'qlever' && response.ok ? asQlever(body) : body];
  }

  const server = createServer(async (request, response) => {
    const url = new URL(request.url!, 'http://127.0.0.1');
    const parameters = Object.fromEntries([...url.searchParams, ...new URLSearchParams(await text(request))]);
    const service = url.pathname.split('/')[1] as Call['service'];
    const call = { service, kind: kindOf(parameters), parameters, userAgent: request.headers['user-agent'] };
    standIn.calls.push(call);
    const fault = standIn.faultFor?.(call);
    try {
      const [status, body] = await replyTo(call);
      if (fault) await fault(response, body);
      else response.writeHead(status).end(body);
    } catch {
      response.destroy();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const standIn = {
    origin,
    calls: [] as Call[],
    faultFor: undefined as ((call: Call) => Fault | false | undefined) | undefined,
    /** Server options that lead here, and nowhere else. */
    options: {
      live: true,
      contact: 'operator@example.org',
      wikidataApi: `${origin}/api`,
      sparql: [`${origin}/qlever`, `${origin}/blazegraph`],
    },
    close(): void {
      server.closeAllConnections();
      server.close();
    },
  };
  return standIn;
}
