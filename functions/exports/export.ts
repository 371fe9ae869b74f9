/** The export, as steps. Each may be repeated, and all that outlives one is its result, which is small. */
import { and, eq, isNotNull, lte } from 'drizzle-orm';
import type { ListedFile, PreviewRow } from '../../core/export/api.ts';
import { cardOf } from '../../core/export/card.ts';
import { croissantOf } from '../../core/export/croissant.ts';
import { FORMATS_VERSION } from '../../core/export/formats.ts';
import { manifestOf, reportOf } from '../../core/export/manifest.ts';
import { FINGERPRINTS, PAGED_FILES, PREVIEW_ROWS, renderPage } from '../../core/export/page.ts';
import { addTo, countsOf } from '../../core/export/tally.ts';
import type { Tally } from '../../core/export/tally.ts';
import { isLocal } from '../accounts/mode.ts';
import { databaseOf } from '../db/database.ts';
import type { Database } from '../db/database.ts';
import type { Bindings } from '../env.ts';
import { cases } from '../review/schema.ts';
import { settle } from '../review/settle.ts';
import { storeOf } from '../review/store.ts';
import { putText } from './bucket.ts';
import { joinFile, putPage, readFingerprints } from './pages.ts';
import { updateRun } from './runs.ts';
import type { StoredRun } from './runs.ts';
import { cleanings, exportRuns } from './schema.ts';
import { currentMoment, lastTestKey, readPage } from './snapshot.ts';
import type { Snapshot } from './snapshot.ts';
import { recordedUpTo, recordSplits } from './splits.ts';
import { latestVersion, nextName, publish } from './versions.ts';

/** Runs `work` until it succeeds once, and remembers its result. `stage` is unique, and is shown after "while". */
export type Step = <Result>(stage: string, work: () => Promise<Result>) => Promise<Result>;

/** Reverting a reviewer may leave more cases to decide anew than that request could. Gives whether any remain. */
async function settleSome(env: Bindings, before: number): Promise<boolean> {
  const store = storeOf(env);
  const isStale = and(isNotNull(cases.staleSince), lte(cases.staleSince, before));
  await settle(store, isStale, 5);
  return (await store.db.select({ id: cases.id }).from(cases).where(isStale).limit(1)).length > 0;
}

async function takeSnapshot(env: Bindings, step: Step, startedAt: number): Promise<Snapshot> {
  const db = databaseOf(env);
  for (let round = 1; await step(`deciding cases, round ${round}`, () => settleSome(env, startedAt));)
    round++;
  const { recorded, ...moment } = await step('taking the snapshot', async () => ({
    ...(await currentMoment(db)),
    recorded: await recordedUpTo(db),
  }));
  for (let after = recorded; after < moment.lastStanding;) {
    const stage = `fixing splits, ${after} of ${moment.lastStanding}`;
    after = await step(stage, () => recordSplits(db, after, moment.lastStanding));
  }
  return step('closing the snapshot', async () => ({
    ...moment,
    lastTestKey: await lastTestKey(db),
    isPublic: !isLocal(env),
    formats: FORMATS_VERSION,
  }));
}

async function previousVersion(db: Database, snapshot: Snapshot) {
  const latest = await latestVersion(db);
  if (!latest) return null;
  const { name, folder, lastCase, formats } = latest;
  const isSame = and(eq(exportRuns.version, name), eq(exportRuns.snapshot, JSON.stringify(snapshot)));
  return { name, folder, lastCase, formats, hasThisSnapshot: (await db.$count(exportRuns, isSame)) > 0 };
}

const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

export async function exportVersion(env: Bindings, run: StoredRun, started: Date, step: Step): Promise<void> {
  const [db, bucket] = [databaseOf(env), env.DATASETS];
  const snapshot = await takeSnapshot(env, step, started.getTime());
  const previous = await step('finding the last version', () => previousVersion(db, snapshot));
  const endUnchanged = () =>
    step('ending with no change', async () => {
      const version = previous?.name;
      await updateRun(db, run, { status: 'unchanged', version, snapshot: JSON.stringify(snapshot) });
    });
  if (previous?.hasThisSnapshot) return endUnchanged();

  const [pages, tally, preview]: [number[][], Tally, PreviewRow[]] = [[], {}, []];
  for (let after = 0; after < snapshot.lastCase;) {
    const page = await step(`writing cases, ${after} of ${snapshot.lastCase}`, async () => {
      const { range, ...choice } = await readPage(db, snapshot, after);
      const { parts, ...counts } = renderPage(choice, range, await readFingerprints(bucket, previous, range));
      return { ...counts, last: range.last, sizes: await putPage(bucket, run.key, pages.length, parts) };
    });
    pages.push(page.sizes);
    addTo(tally, page.tally);
    preview.push(...page.preview.slice(0, PREVIEW_ROWS - preview.length));
    after = page.last;
  }
  const hasNewFormats = previous !== null && previous.formats !== snapshot.formats;
  if (countsOf(tally, 'change').length === 0 && !hasNewFormats) return endUnchanged();

  const files: ListedFile[] = [];
  for (const [at, { path }] of PAGED_FILES.entries()) {
    const file = await step(`joining ${path}`, () => joinFile(bucket, run.key, at, pages));
    if (path !== FINGERPRINTS) files.push(file);
  }
  await step('publishing', async () => {
    const createdAt = started.toISOString();
    const version = await nextName(db, createdAt);
    const manifest = manifestOf(tally, {
      version,
      createdAt,
      previous: previous?.name ?? null,
      preview,
      files,
    });
    const documents = await Promise.all([
      putText(bucket, run.key, 'README.md', cardOf(manifest)),
      putText(bucket, run.key, 'croissant.json', asJson(croissantOf(manifest))),
      putText(bucket, run.key, 'report.json', asJson(reportOf(tally, await db.select().from(cleanings)))),
    ]);
    await publish(db, bucket, run, snapshot, { ...manifest, files: [...files, ...documents] });
  });
}
