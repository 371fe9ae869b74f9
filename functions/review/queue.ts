/** Who reviews which case next. Every lease is taken in one statement, so two requests cannot both get the last. */
import { and, eq, getTableColumns, gt, inArray, lt, notInArray, sql } from 'drizzle-orm';
import type { SQL } from 'drizzle-orm';
import type { User } from '../../core/accounts/api.ts';
import { MAX_HELD_CASES, OPEN_STATES, SHAPES } from '../../core/review/api.ts';
import type { NextRequest, QueueFilter } from '../../core/review/api.ts';
import { votesCount } from '../../core/review/gold.ts';
import { enrol, IS_GOLD, reassess } from './reviewers.ts';
import { cases, IS_QUEUED, leases, reviewers } from './schema.ts';
import { settle } from './settle.ts';
import { listed } from './store.ts';
import type { Store } from './store.ts';
import { readTasks } from './tasks.ts';
import type { TaskRows } from './tasks.ts';

const LEASE_MS = 10 * 60_000;
const SKIP_MS = 24 * 3_600_000;
/** A case that is stale for longer was left so by a request that was cut off. */
const ABANDONED_MS = 5000;

/** Others hold fewer leases than the case wants reviews. */
const hasRoom = ({ now, reviewsNeeded }: Store, user: User): SQL => sql`
  (SELECT count(*) FROM leases AS held WHERE held.case_id = cases.id AND held.expires > ${now} AND held.reviewer <> ${user.id})
    < coalesce(cases.wanted, ${reviewsNeeded})`;

const isNewTo = ({ now }: Store, user: User): SQL => sql`NOT EXISTS (
  SELECT 1 FROM reviews LEFT JOIN retractions ON retractions.review_id = reviews.id
  WHERE reviews.case_id = cases.id AND reviews.reviewer = ${user.id} AND retractions.kind IS NOT 'undone'
    AND (reviews.verdict <> 'skip' OR reviews.at > ${now - SKIP_MS}))`;

/** `choice` is what follows `FROM cases`. */
const lease = ({ db, now }: Store, user: User, choice: SQL) =>
  db
    .insert(leases)
    .select(sql`SELECT cases.id, ${user.id}, ${now + LEASE_MS} FROM cases ${choice}`)
    .onConflictDoUpdate({ target: [leases.caseId, leases.reviewer], set: { expires: now + LEASE_MS } });

/** Takes up leases that the user has had, unless others have filled the case since. An OR here would read every open case. */
export const leaseAgain = (store: Store, user: User, which: SQL) =>
  lease(store, user, sql`WHERE ${which} AND iif(${IS_GOLD}, 1, ${IS_QUEUED} AND ${hasRoom(store, user)})`);

/** Takes the first few of each state, shape and source that the filter allows, so one index serves any filter. */
function queued({ source, shape, state }: QueueFilter, isFree: SQL): SQL {
  if (source === undefined && !shape && !state)
    return sql`INDEXED BY cases_in_queue WHERE ${IS_QUEUED} AND ${isFree}`;
  return sql`WHERE id IN (
    SELECT first.id FROM ${listed(state ? [state] : OPEN_STATES)} AS states
    CROSS JOIN ${listed(shape ? [shape] : SHAPES)} AS shapes
    CROSS JOIN sources ON ${source === undefined ? sql`1` : sql`sources.name = ${source}`}
    CROSS JOIN cases AS first ON first.id IN (
      SELECT id FROM cases INDEXED BY cases_in_filtered_queue
      WHERE ${IS_QUEUED} AND state = states.value AND shape = shapes.value AND source = sources.name AND ${isFree}
      ORDER BY place LIMIT ${MAX_HELD_CASES}))`;
}

/** One that fits the filter if there is one, and one to mend if the reviewer has mended none. */
const goldOrder = ({ source, shape }: QueueFilter, mended: number, user: User): SQL => sql`
  source IS ${source ?? null} DESC, shape IS ${shape ?? null} DESC, (${mended} = 0 AND corrected IS NOT NULL) DESC,
  (id + (SELECT rowid FROM reviewers WHERE reviewers.id = ${user.id})) * 2654435761 % 1009`;

async function reviewerFor(store: Store, user: User): Promise<typeof reviewers.$inferSelect> {
  const isAbandoned = lt(cases.staleSince, store.now - ABANDONED_MS);
  const read = store.db
    .select({
      ...getTableColumns(reviewers),
      hasAbandoned: sql`EXISTS (SELECT 1 FROM cases WHERE ${isAbandoned})`.as('abandoned'),
    })
    .from(reviewers)
    .where(eq(reviewers.id, user.id));
  const reviewer = (await read.get()) ?? (await store.db.batch([enrol(store, user), read]))[1][0]!;
  if (reviewer.counts !== votesCount(user, reviewer)) await reassess(store, [user.id]);
  if (reviewer.hasAbandoned) await settle(store, isAbandoned, 1);
  return reviewer;
}

/** Gives up the leases that `holding` omits before it takes new ones, so a repeated request leaks none. */
export async function leaseNext(
  store: Store,
  user: User,
  { filter, count, holding }: Required<NextRequest>,
): Promise<TaskRows> {
  const { db, now } = store;
  const { untilGold, mended } = await reviewerFor(store, user);
  const isMine = eq(leases.reviewer, user.id);
  const held = listed(holding);
  const fresh = sql`(SELECT case_id FROM leases WHERE ${and(isMine, gt(leases.expires, now), notInArray(leases.caseId, held))})`;
  const isFree = sql`cases.id NOT IN ${held} AND ${isNewTo(store, user)}`;
  const isGoldDue = user.role === 'reviewer' && untilGold < holding.length + count;
  const holdsGold = sql`EXISTS (SELECT 1 FROM cases WHERE ${IS_GOLD} AND id IN ${held})`;
  const [, , , , ...rows] = await db.batch([
    db
      .update(leases)
      .set({ expires: 0 })
      .where(and(isMine, gt(leases.expires, now), notInArray(leases.caseId, held))),
    leaseAgain(
      store,
      user,
      sql`cases.id IN (SELECT case_id FROM leases WHERE ${and(inArray(leases.caseId, held), isMine)})`,
    ),
    lease(
      store,
      user,
      sql`WHERE ${Number(isGoldDue)} AND NOT ${holdsGold} AND ${IS_GOLD} AND ${isFree} ORDER BY ${goldOrder(filter, mended, user)} LIMIT 1`,
    ),
    lease(
      store,
      user,
      sql`${queued(filter, sql`${isFree} AND ${hasRoom(store, user)}`)} ORDER BY place LIMIT ${count} - (SELECT count(*) FROM ${fresh})`,
    ),
    ...readTasks(store, user, fresh),
  ]);
  const [leased, ...mine] = rows;
  const ordinary = leased.filter(({ gold }) => !gold);
  const golds = leased.filter(({ gold }) => gold);
  return [ordinary.toSpliced(Math.max(0, untilGold - holding.length), 0, ...golds), ...mine];
}
