/** Keeps other sites' pages from acting through a visitor's browser. Programs send none of these headers. */
import { createMiddleware } from 'hono/factory';
import type { App } from '../env.ts';
import { ASKING_PATHS } from '../public/paths.ts';
import { problem } from '../routes/problem.ts';
import { isLocal } from './mode.ts';

const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
const READING_METHODS = ['GET', 'HEAD', 'OPTIONS'];

export const guardOrigin = createMiddleware<App>(async (c, next) => {
  const local = isLocal(c.env);
  // With no login, any site could otherwise point its own name at 127.0.0.1 and pass for this one.
  if (local && !LOOPBACK_HOST.test(c.req.header('host') ?? '')) {
    return problem(c, 403, 'This server answers only as 127.0.0.1 or localhost.');
  }
  const origin = c.req.header('origin');
  const isForeign = origin !== undefined && origin !== new URL(c.req.url).origin;
  const isFromAnotherSite = isForeign || /^(cross|same)-site$/.test(c.req.header('sec-fetch-site') ?? '');
  const writes = !READING_METHODS.includes(c.req.method) && !ASKING_PATHS.includes(c.req.path);
  if ((local && isForeign) || (writes && isFromAnotherSite)) {
    return problem(c, 403, 'Requests from other sites are refused.');
  }
  return next();
});
