/** Starting a run, and what is known of it. One runs at a time: a run that has lost that right can publish nothing. */
import { and, desc, eq, lt, ne } from 'drizzle-orm';
import type { Catalogue, RunStarted } from '../../core/export/api.ts';
import { databaseOf } from '../db/database.ts';
import type { Database } from '../db/database.ts';
import type { Bindings } from '../env.ts';
import { CUT_OFF, exportRuns, IS_RUNNING } from './schema.ts';

/** Longer than a step can take with all its retries. */
const SILENCE_MS = 45 * 60 * 1000;

export type StoredRun = Pick<typeof exportRuns.$inferSelect, 'id' | 'key'>;

/** Gives whether the run was still running, and so was changed. */
export async function updateRun(
  db: Database,
  { id }: StoredRun,
  change: Partial<typeof exportRuns.$inferInsert>,
): Promise<boolean> {
  const { meta } = await db
    .update(exportRuns)
    .set({ ...change, activeAt: Date.now() })
    .where(and(eq(exportRuns.id, id), IS_RUNNING));
  return meta.changes > 0;
}

/** The cron, the admin's button and the command all come here. */
export async function startExport(env: Bindings): Promise<RunStarted> {
  const [db, now, key] = [databaseOf(env), Date.now(), crypto.randomUUID()];
  const [, , [running]] = await db.batch([
    db
      .update(exportRuns)
      .set(CUT_OFF)
      .where(and(IS_RUNNING, lt(exportRuns.activeAt, now - SILENCE_MS))),
    db
      .insert(exportRuns)
      .values({ key, status: 'running', stage: 'starting', activeAt: now })
      .onConflictDoNothing(),
    db.select({ id: exportRuns.id, key: exportRuns.key }).from(exportRuns).where(IS_RUNNING),
  ]);
  const run = running!;
  if (run.key === key) {
    try {
      await env.EXPORT.create({ id: key, params: run });
    } catch (error) {
      await updateRun(db, run, { status: 'failed', error: String(error) });
    }
  }
  return { id: run.id, joined: run.key !== key };
}

/** For anyone to read. An error's own text may quote a case, so only admins see that. */
export async function exportState(db: Database): Promise<Pick<Catalogue, 'running' | 'failure'>> {
  const [[running], [ended]] = await db.batch([
    db.select().from(exportRuns).where(IS_RUNNING),
    db
      .select()
      .from(exportRuns)
      .where(ne(exportRuns.status, 'running'))
      .orderBy(desc(exportRuns.id))
      .limit(1),
  ]);
  const isSilent = running !== undefined && running.activeAt < Date.now() - SILENCE_MS;
  const failed = isSilent ? running : ended?.status === 'failed' ? ended : undefined;
  const time = failed && new Date(failed.activeAt).toISOString().slice(0, 16).replace('T', ' ');
  return {
    running: running && !isSilent ? running.stage : null,
    failure: failed ? `Export ${failed.id} failed at ${time} UTC, while ${failed.stage}.` : null,
  };
}

/** Throws what /api/health should say. */
export async function checkExports(env: Bindings): Promise<void> {
  const failure = env.DB && (await exportState(databaseOf(env))).failure;
  if (failure) throw new Error(failure);
}
