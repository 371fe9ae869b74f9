/** Triggers, in migrations/reviews, keep the history append-only and do the bookkeeping that is noted here. */
import { sql } from 'drizzle-orm';
import { index, integer, primaryKey, real, sqliteTable, text, uniqueIndex } from 'drizzle-orm/sqlite-core';
import type { Split } from '../../core/dataset/case.ts';
import type { Annotation } from '../../core/review/annotation.ts';
import type { CaseState, RejectReason, Shape, Verdict } from '../../core/review/api.ts';
import { users } from '../accounts/schema.ts';

const flag = (name: string) => integer(name, { mode: 'boolean' });
const annotation = (name: string) => text(name, { mode: 'json' }).$type<Annotation>();
const caseId = () =>
  integer('case_id')
    .notNull()
    .references(() => cases.id);
const userId = (name: string) =>
  text(name)
    .notNull()
    .references(() => users.id);

/** All that an export reads of a case and that can change. */
const standingColumns = () => ({
  state: text().$type<CaseState>().notNull(),
  origin: text().$type<'imported' | 'predicted'>().notNull(),
  licence: text(),
  /** Null until a query settles it. */
  split: text().$type<Split>(),
  accepted: annotation('accepted'),
  reason: text().$type<RejectReason>(),
  /** How many reviewers accepted or rejected it. */
  agreeing: integer().notNull().default(0),
  changedAt: integer('changed_at').notNull(),
});

/** SQLite uses a partial index only for a query that spells its condition the same way. */
export const IS_QUEUED = sql`state IN ('predicted', 'imported', 'reviewing') AND stale_since IS NULL`;

/** Reports; disagreements, the model's surest first; its least sure readings; what it has not read. */
const PLACE_IN_QUEUE = sql`CASE
  WHEN reported = 'wrong' THEN 0 WHEN reported = 'right' THEN 1 WHEN model_version IS NULL THEN 6
  WHEN NOT model_agrees THEN 3 - confidence ELSE 4 + confidence END`;

export const sources = sqliteTable('sources', { name: text().primaryKey() });

export const cases = sqliteTable(
  'cases',
  {
    id: integer().primaryKey(),
    source: text().notNull(),
    sourceId: text('source_id').notNull(),
    textKey: text('text_key').notNull().unique(),
    /** What reviewers are shown. Once imported, it and `otherQueries` never change. */
    start: annotation('start').notNull(),
    otherQueries: text('other_queries', { mode: 'json' }).$type<string[]>().notNull(),
    shape: text().$type<Shape>().notNull(),
    /** The version of the model that wrote `start`. */
    guessedBy: text('guessed_by'),
    modelVersion: text('model_version'),
    modelAgrees: flag('model_agrees'),
    confidence: real(),
    reported: text().$type<'wrong' | 'right'>(),
    place: real().generatedAlwaysAs(PLACE_IN_QUEUE),
    gold: flag('gold').notNull().default(false),
    ...standingColumns(),
    /** The winning review's `answer`, and the text key of its wording. */
    answer: text(),
    acceptedTextKey: text('accepted_text_key'),
    /** The properties that the winning review changed. Null if it confirmed `start`. */
    corrected: text({ mode: 'json' }).$type<string[]>(),
    votes: integer().notNull().default(0),
    /** How many more reviews to ask for. Null stands for the setting. */
    wanted: integer(),
    /** The setting under which it was decided. */
    needed: integer(),
    /** Triggers raise both when its votes change, until `settle` has decided it anew. */
    revision: integer().notNull().default(0),
    staleSince: integer('stale_since'),
  },
  (table) => [
    index('cases_in_queue').on(table.place).where(IS_QUEUED),
    index('cases_in_filtered_queue').on(table.state, table.shape, table.source, table.place).where(IS_QUEUED),
    index('cases_by_state').on(table.state),
    index('cases_by_accepted_text')
      .on(table.acceptedTextKey)
      .where(sql`accepted_text_key IS NOT NULL`),
    index('gold_cases')
      .on(table.gold)
      .where(sql`gold = 1`),
    index('stale_cases')
      .on(table.staleSince)
      .where(sql`stale_since IS NOT NULL`),
    index('corrected_cases')
      .on(table.changedAt)
      .where(sql`corrected IS NOT NULL`),
    index('compared_cases')
      .on(table.changedAt)
      .where(sql`votes > 1`),
  ],
);

/**
 * A trigger adds a row when a case arrives and when its standing changes. The highest id at one moment
 * names a snapshot: for each case, its last row up to that id.
 */
export const standings = sqliteTable(
  'standings',
  { id: integer().primaryKey(), caseId: caseId(), ...standingColumns() },
  (table) => [
    index('standings_by_case').on(table.caseId),
    index('accepted_standings')
      .on(table.id)
      .where(sql`accepted IS NOT NULL`),
  ],
);

/** By trigger: how many cases each state gained or lost on a day. */
export const stateChanges = sqliteTable(
  'state_changes',
  { day: text().notNull(), state: text().$type<CaseState>().notNull(), change: integer().notNull() },
  (table) => [primaryKey({ columns: [table.day, table.state] })],
);

export const reviews = sqliteTable(
  'reviews',
  {
    id: integer().primaryKey(),
    caseId: caseId(),
    reviewer: userId('reviewer'),
    key: text().notNull(),
    ruling: flag('ruling').notNull(),
    verdict: text().$type<Verdict['verdict']>().notNull(),
    annotation: annotation('annotation'),
    reason: text().$type<RejectReason>(),
    /** See `Vote`. */
    answer: text(),
    templateKey: text('template_key'),
    at: integer().notNull(),
  },
  (table) => [
    uniqueIndex('reviews_by_key').on(table.reviewer, table.key),
    index('reviews_by_case').on(table.caseId, table.reviewer),
    index('reviews_by_reviewer').on(table.reviewer),
  ],
);

export const retractions = sqliteTable('retractions', {
  reviewId: integer('review_id')
    .primaryKey()
    .references(() => reviews.id),
  kind: text().$type<'undone' | 'reverted'>().notNull(),
  author: userId('author'),
  at: integer().notNull(),
});

export const comments = sqliteTable(
  'comments',
  {
    author: userId('author'),
    key: text().notNull(),
    caseId: caseId(),
    text: text().notNull(),
    at: integer().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.author, table.key] }),
    index('comments_by_case').on(table.caseId, table.author),
  ],
);

/** A lease that has expired stays until its review arrives, as the right to send it. */
export const leases = sqliteTable(
  'leases',
  { caseId: caseId(), reviewer: userId('reviewer'), expires: integer().notNull() },
  (table) => [
    primaryKey({ columns: [table.caseId, table.reviewer] }),
    index('leases_by_reviewer').on(table.reviewer, table.expires),
  ],
);

const tally = (name: string) => integer(name).notNull().default(0);

export const reviewers = sqliteTable(
  'reviewers',
  {
    id: userId('id').primaryKey(),
    /** A change makes all their cases stale, by trigger. */
    counts: flag('counts').notNull(),
    /** By trigger: reviews other than skips, less those taken back. */
    reviews: tally('reviews'),
    /** By trigger, one less with each review. */
    untilGold: tally('until_gold'),
    seen: tally('gold_seen'),
    passed: tally('gold_passed'),
    mended: tally('gold_mended'),
  },
  (table) => [index('reviewers_by_work').on(table.reviews)],
);

export const settings = sqliteTable('settings', { name: text().primaryKey(), value: integer().notNull() });
