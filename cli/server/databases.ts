/** Readies a local server's databases. Drizzle is slow to load, so import this file only with `import()`. */
import { join } from 'node:path';
import { desc } from 'drizzle-orm';
import { drizzle } from 'drizzle-orm/d1';
import { migrate } from 'drizzle-orm/d1/migrator';
import type { Miniflare } from 'miniflare';
import { LOCAL_USER } from '../../core/accounts/local.ts';
import { users } from '../../functions/accounts/schema.ts';
import { CUT_OFF, exportRuns, IS_RUNNING } from '../../functions/exports/schema.ts';
import { ROOT } from '../paths.ts';

async function migrated(miniflare: Miniflare, binding: string, folder: string) {
  const database = drizzle(await miniflare.getD1Database(binding));
  await migrate(database, { migrationsFolder: join(ROOT, 'migrations', folder) });
  return database;
}

export const prepareCache = (miniflare: Miniflare): Promise<unknown> => migrated(miniflare, 'CACHE', 'cache');

/** Local Workflows end with their process. Gives whether the last export ended so. */
export async function prepareReviews(miniflare: Miniflare, isLocal: boolean): Promise<boolean> {
  const database = await migrated(miniflare, 'DB', 'reviews');
  if (isLocal) await database.insert(users).values(LOCAL_USER).onConflictDoNothing();
  await database.update(exportRuns).set(CUT_OFF).where(IS_RUNNING);
  const [last] = await database.select().from(exportRuns).orderBy(desc(exportRuns.id)).limit(1);
  return last?.error === CUT_OFF.error;
}
