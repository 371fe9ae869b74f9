import { and, eq, isNotNull, isNull, sql } from 'drizzle-orm';
import type { ListedUser, UserChange, UserPage } from '../../core/accounts/api.ts';
import type { Database } from '../db/database.ts';
import type { Bindings } from '../env.ts';
import { reassess } from '../review/reviewers.ts';
import { storeOf } from '../review/store.ts';
import { users } from './schema.ts';

const PAGE_SIZE = 50;

export const SHOWN_COLUMNS = {
  id: users.id,
  name: users.name,
  role: users.role,
  trusted: users.trusted,
  identity: sql<string>`coalesce(${users.identity}, '')`,
  agreed: isNotNull(users.agreedAt).mapWith(Boolean),
};

/** `after` is the id of the last user on the page before. */
export async function listUsers(database: Database, prefix: string, after?: string): Promise<UserPage> {
  const name = sql`lower(${users.name})`;
  const lastName = database
    .select({ name })
    .from(users)
    .where(eq(users.id, after ?? ''));
  const found = await database
    .select(SHOWN_COLUMNS)
    .from(users)
    .where(
      and(
        // The plus keeps SQLite on the index of names.
        sql`+${users.identity} IS NOT NULL`,
        sql`${name} >= lower(${prefix}) AND ${name} < lower(${prefix}) || char(1114111)`,
        after ? sql`(${name}, ${users.id}) > (${lastName}, ${after})` : undefined,
      ),
    )
    .orderBy(name, users.id)
    .limit(PAGE_SIZE + 1);
  return {
    users: found.slice(0, PAGE_SIZE),
    next: found.length > PAGE_SIZE ? found[PAGE_SIZE - 1]!.id : null,
  };
}

export const findUser = (database: Database, id: string): Promise<ListedUser | undefined> =>
  database.select(SHOWN_COLUMNS).from(users).where(eq(users.id, id)).get();

/** Role and trust decide whether the user's votes count, so their cases are decided anew. */
export async function changeUser(env: Bindings, id: string, change: UserChange): Promise<void> {
  const store = storeOf(env);
  await store.db.update(users).set(change).where(eq(users.id, id));
  await reassess(store, [id]);
}

export async function recordAgreement(database: Database, id: string): Promise<void> {
  await database
    .update(users)
    .set({ agreedAt: new Date() })
    .where(and(eq(users.id, id), isNull(users.agreedAt)));
}
