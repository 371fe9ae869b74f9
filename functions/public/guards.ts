/** What every reply of the API carries, and who may call the public routes how often. */
import { Hono } from 'hono';
import { cors } from 'hono/cors';
import { createMiddleware } from 'hono/factory';
import { secureHeaders } from 'hono/secure-headers';
import { isLocal } from '../accounts/mode.ts';
import { guardOrigin } from '../accounts/origin.ts';
import { limitRate, networkOf } from '../accounts/rate.ts';
import type { App, RateLimits } from '../env.ts';
import { presentedKey } from './keys.ts';
import { logRequest, REQUEST_ID_HEADER } from './log.ts';
import { ASKING_PATHS, MCP_PATH, OPEN_DATA_PATHS } from './paths.ts';

/** The pages' headers are in web/public/_headers. A reply of the API is never a page. */
const apiHeaders = secureHeaders({
  contentSecurityPolicy: { defaultSrc: ["'none'"], frameAncestors: ["'none'"] },
  strictTransportSecurity: 'max-age=31536000',
  xFrameOptions: 'DENY',
});

/** With no credentials: a page of another site gets only what any program would. */
const anyOrigin = cors({
  allowMethods: ['GET', 'POST'],
  allowHeaders: ['authorization', 'content-type'],
  exposeHeaders: ['retry-after', 'server-timing', REQUEST_ID_HEADER],
  maxAge: 86_400,
});

const limitCaller = (limit: keyof RateLimits) =>
  createMiddleware<App>(async (c, next) => {
    if (!isLocal(c.env) && !(await presentedKey(c))) await limitRate(c, limit, networkOf(c));
    return next();
  });

export const guards = new Hono<App>();
for (const path of ['/api/*', MCP_PATH]) guards.use(path, logRequest, apiHeaders);
guards.use(guardOrigin).use(MCP_PATH, limitCaller('ASK_LIMIT'));
for (const path of ASKING_PATHS) guards.use(path, anyOrigin, limitCaller('ASK_LIMIT'));
for (const path of OPEN_DATA_PATHS) guards.use(path, anyOrigin, limitCaller('READ_LIMIT'));
