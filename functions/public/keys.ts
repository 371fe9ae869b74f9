import { desc, eq } from 'drizzle-orm';
import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { sha256 } from 'hono/utils/crypto';
import type { User } from '../../core/accounts/api.ts';
import type { IssuedKey, KeyScope, ListedKey, NewKey } from '../../core/accounts/keys.ts';
import { limitRate, networkOf } from '../accounts/rate.ts';
import { users } from '../accounts/schema.ts';
import { databaseOf } from '../db/database.ts';
import type { Database } from '../db/database.ts';
import type { App } from '../env.ts';
import { apiKeys } from './schema.ts';

const hashOf = async (key: string): Promise<string> => (await sha256(key))!;

export async function issueKey(database: Database, issuer: User, fields: NewKey): Promise<IssuedKey> {
  const id = `qk_${crypto.randomUUID().slice(-12)}`;
  const secret = crypto
    .getRandomValues(new Uint8Array(32))
    .toBase64({ alphabet: 'base64url', omitPadding: true });
  const key = `${id}_${secret}`;
  const createdAt = new Date();
  await database
    .insert(apiKeys)
    .values({ ...fields, id, hash: await hashOf(key), issuer: issuer.id, createdAt });
  return { ...fields, id, issuer: issuer.name, createdAt: createdAt.toISOString(), key };
}

export async function listKeys(database: Database): Promise<ListedKey[]> {
  const { id, name, scope, createdAt } = apiKeys;
  const keys = await database
    .select({ id, name, scope, createdAt, issuer: users.name })
    .from(apiKeys)
    .innerJoin(users, eq(users.id, apiKeys.issuer))
    .orderBy(desc(createdAt));
  return keys.map((key) => ({ ...key, createdAt: key.createdAt.toISOString() }));
}

/** Whether there was such a key. */
export const revokeKey = async (database: Database, id: string): Promise<boolean> =>
  (await database.delete(apiKeys).where(eq(apiKeys.id, id))).meta.changes > 0;

/** The key that a request carries, if any, once it is known to be good and within its rate. */
export async function presentedKey<E extends App>(
  c: Context<E>,
): Promise<{ scope: KeyScope; issuer: User } | undefined> {
  const bearer = /^Bearer\b\s*(.*)$/i.exec(c.req.header('authorization') ?? '');
  if (!bearer) return undefined;
  // Counted before it is looked up, so that made-up keys cannot load the database without limit.
  await limitRate(c, 'KEY_LIMIT', networkOf(c));
  const { id, name, role, trusted } = users;
  const key = await databaseOf(c.env)
    .select({ id: apiKeys.id, scope: apiKeys.scope, issuer: { id, name, role, trusted } })
    .from(apiKeys)
    .innerJoin(users, eq(users.id, apiKeys.issuer))
    .where(eq(apiKeys.hash, await hashOf(bearer[1]!)))
    .get();
  if (!key) {
    c.header('www-authenticate', 'Bearer error="invalid_token"');
    throw new HTTPException(401, { message: 'This API key is unknown, or has been revoked.' });
  }
  c.set('keyId', key.id);
  await limitRate(c, 'KEY_LIMIT', key.id);
  return key;
}
