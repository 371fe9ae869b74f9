/** Who sent a request. It reads better-auth's cookie and tables in one query, without loading the library. */
import { and, eq, gt, sql } from 'drizzle-orm';
import type { Context } from 'hono';
import { deleteCookie, getCookie } from 'hono/cookie';
import type { Account } from '../../core/accounts/api.ts';
import { LOCAL_USER } from '../../core/accounts/local.ts';
import { databaseOf } from '../db/database.ts';
import type { App } from '../env.ts';
import { isLocal } from './mode.ts';
import { providerAccounts, sessions, users } from './schema.ts';
import { firstAdmin, signInSettings } from './settings.ts';
import { signedValue } from './signature.ts';
import { changeUser, SHOWN_COLUMNS } from './users.ts';

export const SESSION_COOKIE = '__Host-quiddity-session';
export const SESSION_SECONDS = 30 * 24 * 60 * 60;

async function sessionToken<E extends App>(c: Context<E>): Promise<string | undefined> {
  const settings = signInSettings(c.env);
  const cookie = getCookie(c, SESSION_COOKIE);
  return cookie && 'secret' in settings ? signedValue(settings.secret, cookie) : undefined;
}

export async function currentUser<E extends App>(c: Context<E>): Promise<Account['user']> {
  if (isLocal(c.env)) return { ...LOCAL_USER, identity: '', agreed: true };
  const token = await sessionToken(c);
  if (!token) return null;
  const [user] = await databaseOf(c.env)
    .select(SHOWN_COLUMNS)
    .from(sessions)
    .innerJoin(providerAccounts, eq(providerAccounts.userId, sessions.userId))
    .innerJoin(
      users,
      eq(users.identity, sql`${providerAccounts.providerId} || ':' || ${providerAccounts.accountId}`),
    )
    .where(and(eq(sessions.token, token), gt(sessions.expiresAt, new Date())));
  if (!user) return null;
  if (user.role === 'admin' || user.identity !== firstAdmin(c.env)) return user;
  await changeUser(c.env, user.id, { role: 'admin' });
  return { ...user, role: 'admin' };
}

export async function endSession<E extends App>(c: Context<E>): Promise<void> {
  const token = await sessionToken(c);
  if (token) await databaseOf(c.env).delete(sessions).where(eq(sessions.token, token));
  deleteCookie(c, SESSION_COOKIE, { secure: true });
}
