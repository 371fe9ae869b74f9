import { eq, sql } from 'drizzle-orm';
import { index, integer, primaryKey, sqliteTable, text, uniqueIndex } from 'drizzle-orm/sqlite-core';
import type { Finding } from '../../core/dataset/case.ts';
import type { ListedFile, RunStatus, Version } from '../../core/export/api.ts';
import { users } from '../accounts/schema.ts';
import { cases } from '../review/schema.ts';

/** The split of each query, by the first case that had it. It never changes, though `testKeys` overrules it. */
export const querySplits = sqliteTable('query_splits', {
  key: text().primaryKey(),
  split: text().$type<'train' | 'valid'>().notNull(),
});

/** Every text and query that a test case has ever had. */
export const testKeys = sqliteTable('test_keys', {
  id: integer().primaryKey(),
  key: text().notNull().unique(),
});

/** What an export derived from a row of `standings`, once. */
export const standingKeys = sqliteTable(
  'standing_keys',
  {
    id: integer().primaryKey(),
    /** The text key, if a reviewer's wording changed it. */
    wording: text(),
    queries: text({ mode: 'json' }).$type<string[]>().notNull(),
  },
  (table) => [
    index('standing_keys_by_wording')
      .on(table.wording)
      .where(sql`wording IS NOT NULL`),
  ],
);

/** Only added to: a case's last row counts. */
export const withdrawals = sqliteTable(
  'withdrawals',
  {
    id: integer().primaryKey(),
    caseId: integer('case_id')
      .notNull()
      .references(() => cases.id),
    withdrawn: integer({ mode: 'boolean' }).notNull(),
    author: text()
      .notNull()
      .references(() => users.id),
    at: integer().notNull(),
  },
  (table) => [index('withdrawals_by_case').on(table.caseId)],
);

/** What cleaning did to each source's rows, at its last import that found any such. */
export const cleanings = sqliteTable(
  'cleanings',
  {
    source: text().notNull(),
    action: text().$type<Finding['action']>().notNull(),
    reason: text().notNull(),
    cases: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.source, table.action, table.reason] })],
);

export const exportRuns = sqliteTable(
  'export_runs',
  {
    id: integer().primaryKey(),
    /** Its Workflow instance, and its folder in the bucket. */
    key: text().notNull(),
    status: text().$type<RunStatus>().notNull(),
    stage: text().notNull(),
    activeAt: integer('active_at').notNull(),
    version: text(),
    /** Its snapshot, once it is known to give `version`. */
    snapshot: text(),
    error: text(),
    /** Whether what it left in the bucket has been deleted. */
    tidy: integer({ mode: 'boolean' }).notNull().default(false),
  },
  (table) => [
    uniqueIndex('one_export_at_a_time')
      .on(table.status)
      .where(sql`status = 'running'`),
  ],
);

export const IS_RUNNING = eq(exportRuns.status, 'running');
export const CUT_OFF = { status: 'failed', error: 'It was cut off.' } as const;

/** A row is added when all the files are complete. That is what moves `latest`. */
export const versions = sqliteTable('versions', {
  id: integer().primaryKey(),
  name: text().notNull().unique(),
  folder: text().notNull(),
  formats: integer().notNull(),
  lastCase: integer('last_case').notNull(),
  summary: text({ mode: 'json' }).$type<Omit<Version, 'withdrawn'>>().notNull(),
  files: text({ mode: 'json' }).$type<ListedFile[]>().notNull(),
  withdrawnAt: integer('withdrawn_at'),
});
