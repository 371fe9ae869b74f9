/** The published versions. */
import { and, count, desc, eq, isNull, like, lt, ne, sql } from 'drizzle-orm';
import { MANIFEST } from '../../core/export/api.ts';
import type { Catalogue, Manifest } from '../../core/export/api.ts';
import type { Database } from '../db/database.ts';
import { found } from '../review/store.ts';
import { deleteAll, fileKey, pagesPrefix, putText } from './bucket.ts';
import { exportState } from './runs.ts';
import type { StoredRun } from './runs.ts';
import { exportRuns, IS_RUNNING, versions } from './schema.ts';
import type { Snapshot } from './snapshot.ts';

const PAGE_SIZE = 100;

export const latestVersion = (db: Database) =>
  db.select().from(versions).where(isNull(versions.withdrawnAt)).orderBy(desc(versions.id)).limit(1).get();

export const namedVersion = (db: Database, name: string) =>
  db.select().from(versions).where(eq(versions.name, name)).get();

/** A withdrawn version keeps its name, so no name ever stands for two contents. */
export async function nextName(db: Database, createdAt: string): Promise<string> {
  const date = createdAt.slice(0, 10);
  const [sameDay] = await db
    .select({ count: count() })
    .from(versions)
    .where(like(versions.name, `${date}%`));
  return sameDay!.count === 0 ? date : `${date}.${sameDay!.count + 1}`;
}

/** Writes the manifest, and then lists the version and ends the run in one transaction. */
export async function publish(
  db: Database,
  bucket: R2Bucket,
  run: StoredRun,
  snapshot: Snapshot,
  manifest: Manifest,
): Promise<void> {
  const { version, createdAt, cases, splits, changes } = manifest;
  const own = await putText(bucket, run.key, MANIFEST, `${JSON.stringify(manifest, null, 2)}\n`);
  const files = [...manifest.files, own];
  const bytes = files.reduce((total, file) => total + file.bytes, 0);
  const summary = JSON.stringify({ version, createdAt, cases, splits, changes, bytes });
  const isStillRunning = and(eq(exportRuns.id, run.id), IS_RUNNING);
  await db.batch([
    db.insert(versions).select(
      sql`SELECT NULL, ${version}, key, ${snapshot.formats}, ${snapshot.lastCase}, ${summary}, ${JSON.stringify(files)}, NULL
        FROM export_runs WHERE ${isStillRunning}`,
    ),
    db
      .update(exportRuns)
      .set({ status: 'published', version, snapshot: JSON.stringify(snapshot), activeAt: Date.now() })
      .where(isStillRunning),
  ]);
}

export async function catalogue(db: Database, before?: string): Promise<Catalogue> {
  const bound = before ? found(await namedVersion(db, before), 'version').id : undefined;
  const [latest, state, rows] = await Promise.all([
    latestVersion(db),
    exportState(db),
    db
      .select({ summary: versions.summary, withdrawnAt: versions.withdrawnAt })
      .from(versions)
      .where(bound ? lt(versions.id, bound) : undefined)
      .orderBy(desc(versions.id))
      .limit(PAGE_SIZE + 1),
  ]);
  return {
    latest: latest?.name ?? null,
    versions: rows
      .slice(0, PAGE_SIZE)
      .map(({ summary, withdrawnAt }) => ({ ...summary, withdrawn: withdrawnAt !== null })),
    next: rows.length > PAGE_SIZE ? rows[PAGE_SIZE - 1]!.summary.version : null,
    ...state,
  };
}

/** Its files go. Its fingerprints, which hold no text, stay for a run that is comparing with it. */
export async function withdrawVersion(db: Database, bucket: R2Bucket, name: string): Promise<void> {
  const [version] = await db
    .update(versions)
    .set({ withdrawnAt: sql`coalesce(withdrawn_at, ${Date.now()})` })
    .where(eq(versions.name, name))
    .returning();
  const { folder, files } = found(version, 'version');
  await bucket.delete(files.map(({ path }) => fileKey(folder, path)));
}

/** Deletes the pages of ended runs, and all that a run wrote without publishing it. */
export async function tidyBucket(db: Database, bucket: R2Bucket): Promise<void> {
  const untidy = and(ne(exportRuns.status, 'running'), eq(exportRuns.tidy, false));
  for (const { id, key, status } of await db.select().from(exportRuns).where(untidy)) {
    await deleteAll(bucket, status === 'published' ? pagesPrefix(key) : `${key}/`);
    await db.update(exportRuns).set({ tidy: true }).where(eq(exportRuns.id, id));
  }
}
