import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { expandIPv6 } from 'hono/utils/ipaddr';
import type { App, RateLimits } from '../env.ts';

/** The `period` of every limit in wrangler.toml. */
const PERIOD_SECONDS = 60;

/** One subscriber has a whole /64 of IPv6 addresses. */
export function networkOf(c: Context): string {
  const address = c.req.header('cf-connecting-ip') ?? '';
  return address.includes(':') ? expandIPv6(address).split(':').slice(0, 4).join(':') : address;
}

export async function limitRate<E extends App>(
  c: Context<E>,
  name: keyof RateLimits,
  key: string,
): Promise<void> {
  const limiter = c.env[name];
  if (!limiter) throw new HTTPException(503, { message: `This site lacks the rate limit ${name}.` });
  if ((await limiter.limit({ key })).success) return;
  c.header('retry-after', String(PERIOD_SECONDS));
  throw new HTTPException(429, { message: 'Too many requests. Try again in a minute.' });
}
