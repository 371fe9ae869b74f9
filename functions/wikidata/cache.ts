/** Wikidata's replies, kept in D1 until they expire. Only what `fetch` returns is kept, so a failure never is. */
import { and, gt, lte, sql } from 'drizzle-orm';
import { drizzle } from 'drizzle-orm/d1';
import { sha256 } from 'hono/utils/crypto';
import type { Bindings } from '../env.ts';
import { replies } from './schema.ts';

export const HOUR = 60 * 60 * 1000;
export const DAY = 24 * HOUR;

/** D1 takes 2 MB in one value, and a character may be three bytes. */
const MAX_WRITE_CHARACTERS = 600_000;

export interface Cache {
  /** The values that are still fresh, by key. */
  read<Value>(keys: string[]): Promise<Map<string, Value>>;
  write(values: [key: string, value: unknown][], lifeMs: number): Promise<void>;
  one<Value>(key: string, lifeMs: number, fetch: () => Promise<Value>): Promise<Value>;
}

/** A broken cache makes questions slower, and `/api/health` reports it. */
function withoutCache(error: Error): [] {
  console.error(`The cache failed: ${((error.cause ?? error) as Error).message}`);
  return [];
}

export function cacheOf({ CACHE }: Bindings): Cache {
  const database = drizzle(CACHE);
  const cache: Cache = {
    async read(keys) {
      if (keys.length === 0) return new Map();
      const hashes = await Promise.all(keys.map((key) => sha256(key)));
      const isWanted = sql`${replies.key} IN (SELECT value FROM json_each(${JSON.stringify(hashes)}))`;
      const rows = await database
        .select()
        .from(replies)
        .where(and(isWanted, gt(replies.expires, Date.now())))
        .catch(withoutCache);
      return new Map(rows.map(({ key, json }) => [keys[hashes.indexOf(key)]!, JSON.parse(json)]));
    },

    async write(values, lifeMs) {
      const rows = JSON.stringify(
        await Promise.all(values.map(async ([key, value]) => [await sha256(key), JSON.stringify(value)])),
      );
      if (values.length === 0 || rows.length > MAX_WRITE_CHARACTERS) return;
      await database
        .run(
          sql`REPLACE INTO ${replies} SELECT value ->> 0, value ->> 1, ${Date.now() + lifeMs} FROM json_each(${rows})`,
        )
        .catch(withoutCache);
    },

    async one<Value>(key: string, lifeMs: number, fetch: () => Promise<Value>) {
      const cached = (await cache.read<Value>([key])).get(key);
      if (cached !== undefined) return cached;
      const value = await fetch();
      await cache.write([[key, value]], lifeMs);
      return value;
    },
  };
  return cache;
}

export async function dropExpired({ CACHE }: Bindings): Promise<void> {
  await drizzle(CACHE).delete(replies).where(lte(replies.expires, Date.now()));
}
