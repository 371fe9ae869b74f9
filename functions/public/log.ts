/** One line of JSON for each request. It is built only from values of our own, never from what a caller sent. */
import { createMiddleware } from 'hono/factory';
import { routePath } from 'hono/route';

declare module 'hono' {
  interface ContextVariableMap {
    requestId: string;
    keyId: string;
  }
}

export const REQUEST_ID_HEADER = 'x-request-id';

const MAX_CAUSES = 4;
const MAX_FRAMES = 8;

const isRefusal = (status: number): boolean => status >= 400 && status < 500;

/** No message: a library's quotes its input, and a failed query's holds the question or the session's token. */
export function faultOf(error: unknown): { name: string; codes: string[]; frames: string[] }[] {
  const faults = [];
  for (let each = error; each instanceof Error && faults.length < MAX_CAUSES; each = each.cause) {
    const { name, message, stack = '' } = each;
    const codes = message.match(/\b(D1|SQLITE)_[A-Z_]{2,30}\b/g) ?? [];
    const frames = stack.replace(message, '').match(/(?<=^ +at ).+/gm) ?? [];
    faults.push({ name, codes, frames: frames.slice(0, MAX_FRAMES) });
  }
  return faults;
}

/** For a failure that the request survives. */
export const logFault = (what: string, error: unknown): void =>
  console.error(JSON.stringify({ what, fault: faultOf(error) }));

export const logRequest = createMiddleware(async (c, next) => {
  const [requestId, start] = [crypto.randomUUID(), Date.now()];
  c.set('requestId', requestId);
  await next();
  c.res.headers.set(REQUEST_ID_HEADER, requestId);
  const { status } = c.res;
  const line = JSON.stringify({
    requestId,
    method: c.req.method,
    // The pattern, since a path can hold anything.
    route: routePath(c, -1),
    status,
    ms: Date.now() - start,
    key: c.get('keyId'),
    fault: c.error && !isRefusal(status) ? faultOf(c.error) : undefined,
  });
  if (status === 500) console.error(line);
  else console.log(line);
});
