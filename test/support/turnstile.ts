import { randomUUID } from 'node:crypto';
import { Hono } from 'hono';
import { TURNSTILE_ACTION } from '../../core/accounts/api.ts';

/** The variables that turn Turnstile on. */
export const TURNSTILE = { TURNSTILE_SITE_KEY: 'site-key', TURNSTILE_SECRET: 'turnstile-secret' };

/** A stand-in for Turnstile's siteverify. */
export function turnstileStandIn() {
  const issued = new Map();
  /** Replies that take the place of the next real ones, after the token is spent. */
  const mishaps = [];

  function verdictOn({ secret, response, idempotency_key }) {
    const refuse = (code, status = 200) =>
      Response.json({ success: false, 'error-codes': [code] }, { status });
    if (secret !== TURNSTILE.TURNSTILE_SECRET) return refuse('invalid-input-secret', 400);
    const token = issued.get(response);
    if (!token) return refuse('invalid-input-response');
    token.usedBy ??= idempotency_key ?? randomUUID();
    if (token.usedBy !== idempotency_key) return refuse('timeout-or-duplicate');
    return Response.json({ success: true, 'error-codes': [], ...token.claims });
  }

  return {
    mishaps,
    routes: new Hono().post('/challenges.cloudflare.com/turnstile/v0/siteverify', async (c) => {
      const verdict = verdictOn(await c.req.parseBody());
      return mishaps.shift() ?? verdict;
    }),
    /** What the widget gives a visitor who passes. */
    token(claims = {}) {
      const token = randomUUID();
      issued.set(token, { claims: { hostname: '127.0.0.1', action: TURNSTILE_ACTION, ...claims } });
      return token;
    },
  };
}
