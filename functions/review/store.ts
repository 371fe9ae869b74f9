import { sql } from 'drizzle-orm';
import type { SQL } from 'drizzle-orm';
import { HTTPException } from 'hono/http-exception';
import { isLocal } from '../accounts/mode.ts';
import { databaseOf } from '../db/database.ts';
import type { Database } from '../db/database.ts';
import type { Bindings } from '../env.ts';

/** The reviews database, for one request. */
export interface Store {
  db: Database;
  now: number;
  /** How many agreeing reviews decide a case, as a subquery. */
  reviewsNeeded: SQL<number>;
}

export const REVIEWS_NEEDED = 'reviews-needed';

export const storeOf = (env: Bindings): Store => ({
  db: databaseOf(env),
  now: Date.now(),
  reviewsNeeded: sql`coalesce((SELECT value FROM settings WHERE name = ${REVIEWS_NEEDED}), ${isLocal(env) ? 1 : 2})`,
});

/** The right side of an IN, as one parameter: D1 takes only 100. */
export const listed = (values: readonly (string | number)[]): SQL =>
  sql`(SELECT value FROM json_each(${JSON.stringify(values)}))`;

export function found<Row>(row: Row | undefined, what: string): Row {
  if (row === undefined) throw new HTTPException(404, { message: `There is no such ${what}.` });
  return row;
}
