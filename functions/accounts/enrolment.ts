/** How an identity gets its row in `users`, and how it leaves. */
import { and, eq, isNull, lt, notExists, sql } from 'drizzle-orm';
import { DELETED_NAME } from '../../core/accounts/api.ts';
import type { Database } from '../db/database.ts';
import { logins, providerAccounts, sessions, users } from './schema.ts';
import { signatureOf } from './signature.ts';

/** better-auth needs an email address. `.invalid` is reserved, so this one reaches nobody. */
export const loginEmail = (identity: string): string => `${identity.replace(':', '-')}@quiddity.invalid`;

/** Keyed, since an unkeyed hash of a small number is undone by counting. */
const tombstoneOf = (secret: string, identity: string): Promise<string> =>
  signatureOf(secret, `tombstone ${identity}`);

/** At each sign-in. Who returns after deleting their account gets its row back, with its votes and gold record. */
export async function enrol(
  database: Database,
  secret: string,
  identity: string,
  name: string,
): Promise<void> {
  const tombstone = await tombstoneOf(secret, identity);
  const accountOfLogin = database
    .select()
    .from(providerAccounts)
    .where(eq(providerAccounts.userId, logins.id));
  await database.batch([
    database.update(users).set({ identity, tombstone: null }).where(eq(users.tombstone, tombstone)),
    database
      .insert(users)
      .values({ id: crypto.randomUUID(), identity, name })
      .onConflictDoUpdate({ target: users.identity, set: { name } }),
    // better-auth writes a login in two steps, and half of one would refuse its owner for good.
    database.delete(logins).where(and(eq(logins.email, loginEmail(identity)), notExists(accountOfLogin))),
    database.delete(sessions).where(lt(sessions.expiresAt, new Date())),
  ]);
}

/** Ends every session, and takes the name and identity off the row that the reviews point to. */
export async function deleteAccount(database: Database, secret: string, identity: string): Promise<void> {
  const isTheirs = eq(users.identity, identity);
  await database.batch([
    database.delete(logins).where(eq(logins.email, loginEmail(identity))),
    // Without the agreement there are no reviews, and so nothing to remember.
    database.delete(users).where(and(isTheirs, isNull(users.agreedAt))),
    database
      .update(users)
      .set({
        name: DELETED_NAME,
        identity: null,
        tombstone: await tombstoneOf(secret, identity),
        // The powers go, and a curator's votes still count.
        role: 'reviewer',
        trusted: sql`${users.trusted} OR ${users.role} <> 'reviewer'`,
      })
      .where(isTheirs),
  ]);
}
