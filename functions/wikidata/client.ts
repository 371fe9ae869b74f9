/** The only ways out to Wikidata: its query service and its Action API, each through its gate. */
import * as z from 'zod/mini';
import type { Bindings } from '../env.ts';
import { queryInTurn } from '../graph/endpoints.ts';
import type { Results } from '../graph/endpoints.ts';
import { GraphError } from '../graph/error.ts';
import { jsonOf } from '../graph/exchange.ts';
import type { Incoming, Send } from '../graph/exchange.ts';
import { logFault } from '../public/log.ts';
import { limitsFor } from './budget.ts';
import type { Service } from './budget.ts';
import {
  apiOf,
  CONTACT_ADVICE,
  deadlineOf,
  endpointsOf,
  requestsPerMinute,
  userAgentOf,
} from './settings.ts';

const API_DEADLINE_MS = 6000;
const API_NAME = 'Wikidata’s API';

const ApiError = z.object({ error: z.object({ code: z.string() }) });

function sender(env: Bindings, service: Service): Send {
  const agent = userAgentOf(env);
  if (!agent)
    throw new GraphError(503, `This server does not call Wikidata until CONTACT is set. ${CONTACT_ADVICE}`);
  return async (request) => {
    const endpoint = request.url.split('?')[0]!;
    const limits = limitsFor(service, endpoint, requestsPerMinute(env));
    const signed = { ...request, headers: { ...request.headers, 'user-agent': agent } };
    try {
      return await env.WIKIDATA_GATE.getByName(endpoint).send(signed, service, limits);
    } catch (error) {
      // Cloudflare restarts a Durable Object when it is overloaded or its code is replaced.
      logFault('The request budget could not be read.', error);
      return {
        status: 503,
        fault: 'was not called, as the request budget could not be read',
      } satisfies Incoming;
    }
  };
}

export async function queryWikidata(env: Bindings, sparql: string, deadlineMs: number): Promise<Results> {
  const nameOf = (url: string): string => `Wikidata’s query service at ${URL.parse(url)?.host}`;
  const endpoints = { urls: endpointsOf(env), nameOf, send: sender(env, 'sparql') };
  return queryInTurn(endpoints, sparql, deadlineMs);
}

export async function callApi<Body>(
  env: Bindings,
  parameters: Record<string, string>,
  schema: z.ZodMiniType<Body>,
): Promise<Body> {
  const url = `${apiOf(env)}?${new URLSearchParams({ format: 'json', ...parameters })}`;
  const deadlineMs = Math.min(API_DEADLINE_MS, deadlineOf(env));
  const reply = await sender(env, 'api')({ url, headers: {}, deadlineMs });
  const body = jsonOf(API_NAME, reply);
  // The API sends its errors with status 200.
  const code = ApiError.safeParse(body).data?.error.code.slice(0, 60);
  if (code) throw new GraphError(503, `${API_NAME} answered with the error “${code}”.`, reply.retryAfter);
  const { data } = schema.safeParse(body);
  if (!data) throw new GraphError(502, `${API_NAME} sent a reply of the wrong shape.`);
  return data;
}
