import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { InputError } from '../../core/errors.ts';
import type { Problem } from '../../core/reply.ts';
import { GraphError } from '../graph/sparql.ts';
import { TierError } from '../inference/tier-error.ts';

const TITLES = {
  400: 'Bad Request',
  401: 'Unauthorized',
  403: 'Forbidden',
  404: 'Not Found',
  405: 'Method Not Allowed',
  409: 'Conflict',
  410: 'Gone',
  413: 'Content Too Large',
  416: 'Range Not Satisfiable',
  429: 'Too Many Requests',
  500: 'Internal Server Error',
  502: 'Bad Gateway',
  503: 'Service Unavailable',
  504: 'Gateway Timeout',
};

/** RFC 9457: with the type `about:blank`, the title is the status's own phrase. */
export function problem(c: Context, status: keyof typeof TITLES, detail: string, sparql?: string): Response {
  const body: Problem = { type: 'about:blank', title: TITLES[status], status, detail, sparql };
  return c.json(body, status, { 'content-type': 'application/problem+json' });
}

export function problemFor(error: Error, c: Context): Response {
  if (error instanceof InputError) return problem(c, 400, error.message);
  if (error instanceof GraphError) {
    if (error.retryAfter) c.header('retry-after', `${error.retryAfter}`);
    return problem(c, error.status, error.message, error.sparql);
  }
  if (error instanceof TierError) {
    c.header('retry-after', `${error.retryAfter}`);
    return problem(c, 503, error.message);
  }
  if (error instanceof HTTPException) return problem(c, error.status as keyof typeof TITLES, error.message);
  return problem(c, 500, `The request failed through a fault in Quiddity. Its id is ${c.get('requestId')}.`);
}

/** For a route's other methods. */
export const onlyMethods =
  (...methods: string[]) =>
  (c: Context): Response => {
    c.header('allow', methods.join(', '));
    return problem(c, 405, `Use ${methods.join(' or ')}.`);
  };
