/** One call to an optional service: a linker, or the GPU tier. */
import type * as z from 'zod/mini';
import { exchange } from '../graph/exchange.ts';
import type { Outgoing } from '../graph/exchange.ts';

/** Its message follows the service's name: "answered with status 500". It never quotes a reply, which may echo a token. */
export class ServiceError extends Error {
  status?: number;
  /** In seconds. */
  retryAfter?: number;
}

function parsed(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch (cause) {
    throw new ServiceError('did not send valid JSON', { cause });
  }
}

/** Redirects are refused, so that a token goes only where it was meant to. */
export async function fetchJson<Body>(request: Outgoing, schema: z.ZodMiniType<Body>): Promise<Body> {
  const headers = { accept: 'application/json', ...request.headers };
  const reply = await exchange({ ...request, headers, redirect: 'manual' });
  if ('fault' in reply) throw new ServiceError(reply.fault);
  const { status, retryAfter, body } = reply;
  if (status !== 200)
    throw Object.assign(new ServiceError(`answered with status ${status}`), { status, retryAfter });
  const { success, data } = schema.safeParse(parsed(body));
  if (!success) throw new ServiceError('sent JSON of the wrong shape');
  return data;
}
