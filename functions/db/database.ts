import type { BatchItem } from 'drizzle-orm/batch';
import { drizzle } from 'drizzle-orm/d1';
import type { DrizzleD1Database } from 'drizzle-orm/d1';
import { HTTPException } from 'hono/http-exception';
import type { Bindings } from '../env.ts';

export type Database = DrizzleD1Database & { $client: D1Database };

/** Accounts and reviews. */
export function databaseOf({ DB }: Pick<Bindings, 'DB'>): Database {
  if (DB) return drizzle(DB);
  throw new HTTPException(503, {
    message: 'This server has no reviews database. Of two servers on one state folder, the first has it.',
  });
}

/** In one transaction. D1 refuses a batch of none. */
export async function runAll(db: Database, [first, ...rest]: BatchItem<'sqlite'>[]): Promise<void> {
  if (first) await db.batch([first, ...rest]);
}
