/** What curators see and do. */
import { and, eq, gt, inArray, or, sql } from 'drizzle-orm';
import type { SQL } from 'drizzle-orm';
import { HTTPException } from 'hono/http-exception';
import type { User } from '../../core/accounts/api.ts';
import { describeQuery } from '../../core/answer/describe.ts';
import { textKey } from '../../core/dataset/normalize.ts';
import { queryOf } from '../../core/review/annotation.ts';
import type {
  CaseDetail,
  CasesReply,
  CaseState,
  ReviewRecord,
  Settings,
  Verdict,
} from '../../core/review/api.ts';
import { standing } from '../../core/review/decide.ts';
import { users } from '../accounts/schema.ts';
import type { Lexicon } from '../lexicon/lexicon.ts';
import { labelsFor } from './labels.ts';
import { IS_GOLD, reassessReviewersOf } from './reviewers.ts';
import { cases, comments, retractions, reviews, settings } from './schema.ts';
import { settle, votesWhere } from './settle.ts';
import type { StoredVote } from './settle.ts';
import { found, REVIEWS_NEEDED } from './store.ts';
import type { Store } from './store.ts';
import { submit } from './submit.ts';
import { verdictOf } from './tasks.ts';

const PAGE_SIZE = 50;

const SUMMARY = {
  id: cases.id,
  question: sql<string>`coalesce(${cases.accepted}, ${cases.start}) ->> 'question'`.as('question'),
  source: cases.source,
  state: cases.state,
  gold: cases.gold,
};

export async function listCases(
  { db }: Store,
  { state, gold, q, after }: { state?: CaseState; gold?: boolean; q?: string; after: number },
): Promise<CasesReply> {
  const hasText = q ? or(eq(cases.textKey, textKey(q)), eq(cases.acceptedTextKey, textKey(q))) : undefined;
  const rows = await db
    .select(SUMMARY)
    .from(cases)
    .where(and(gt(cases.id, after), state && eq(cases.state, state), gold ? IS_GOLD : undefined, hasText))
    .orderBy(cases.id)
    .limit(PAGE_SIZE + 1);
  return { cases: rows.slice(0, PAGE_SIZE), next: rows.length > PAGE_SIZE ? rows[PAGE_SIZE - 1]!.id : null };
}

function statusOf(vote: StoredVote, current: StoredVote[]): ReviewRecord['status'] {
  if (vote.retraction) return vote.retraction;
  if (vote.verdict === 'skip') return 'uncounted';
  if (!current.includes(vote)) return 'replaced';
  return vote.counts || vote.ruling ? 'counted' : 'uncounted';
}

export async function caseDetail(store: Store, lexicon: Lexicon, id: number): Promise<CaseDetail> {
  const { db } = store;
  const isOfCase = eq(reviews.caseId, id);
  const [[row], votes, people, remarks] = await db.batch([
    db
      .select({ ...SUMMARY, start: cases.start, accepted: cases.accepted })
      .from(cases)
      .where(eq(cases.id, id)),
    votesWhere(store, isOfCase).orderBy(reviews.id),
    db
      .select({ id: users.id, name: users.name })
      .from(users)
      .where(inArray(users.id, db.select({ id: reviews.reviewer }).from(reviews).where(isOfCase))),
    db
      .select({ reviewer: users.name, text: comments.text, at: comments.at })
      .from(comments)
      .innerJoin(users, eq(users.id, comments.author))
      .where(eq(comments.caseId, id))
      .orderBy(comments.at),
  ]);
  const summary = found(row, 'case');
  const labels = await labelsFor(lexicon, [
    summary.start,
    ...votes.flatMap(({ annotation }) => annotation ?? []),
  ]);
  const [entries, current] = [new Map(Object.entries(labels)), standing(votes)];
  const records = votes.map((vote) => ({
    ...verdictOf(vote),
    id: vote.id,
    reviewer: people.find((person) => person.id === vote.reviewer)!,
    at: vote.at,
    ruling: vote.ruling,
    status: statusOf(vote, current),
    reading: vote.annotation && describeQuery(queryOf(vote.annotation), entries),
  }));
  return { ...summary, reviews: records, comments: remarks, labels };
}

/** Marking a case gold is a ruling for its present outcome, so no later vote can move the answer. */
export async function markGold(store: Store, user: User, caseId: number, gold: boolean): Promise<void> {
  const row = found(await store.db.select().from(cases).where(eq(cases.id, caseId)).get(), 'case');
  if (gold && !row.gold) {
    if (!row.answer)
      throw new HTTPException(409, { message: 'Only an accepted or rejected case can be gold.' });
    const verdict: Verdict = row.accepted
      ? { verdict: 'accept', annotation: row.accepted }
      : { verdict: 'reject', reason: row.reason! };
    await submit(store, user, { ...verdict, caseId, key: crypto.randomUUID() }, true);
  }
  await store.db
    .update(cases)
    .set({ gold, revision: sql`revision + 1`, staleSince: store.now })
    .where(eq(cases.id, caseId));
  await settle(store, eq(cases.id, caseId));
  await reassessReviewersOf(store, [caseId]);
}

/** Gives the number of reviews that were still standing. */
export async function revert(store: Store, user: User, which: SQL): Promise<number> {
  const { db, now } = store;
  const isStanding = sql`${which} AND reviews.id NOT IN (SELECT review_id FROM retractions)`;
  const [[tally], golds] = await db.batch([
    db
      .select({ all: sql<number>`count(*)`, standing: sql<number>`count(*) FILTER (WHERE ${isStanding})` })
      .from(reviews)
      .where(which),
    db
      .select({ id: cases.id })
      .from(cases)
      .where(sql`${IS_GOLD} AND EXISTS (SELECT 1 FROM reviews WHERE case_id = cases.id AND ${which})`),
    db
      .insert(retractions)
      .select(sql`SELECT id, 'reverted', ${user.id}, ${now} FROM reviews WHERE ${isStanding}`),
  ]);
  found(tally!.all || undefined, 'review');
  await settle(store);
  await reassessReviewersOf(
    store,
    golds.map(({ id }) => id),
  );
  return tally!.standing;
}

export const readSettings = ({ db, reviewsNeeded }: Store): Promise<Settings> =>
  db.get(sql`SELECT ${reviewsNeeded} AS reviewsNeeded`);

/** Open cases follow the new number. Decided ones stay decided. */
export async function writeSettings(store: Store, { reviewsNeeded: value }: Settings): Promise<void> {
  await store.db.batch([
    store.db
      .insert(settings)
      .values({ name: REVIEWS_NEEDED, value })
      .onConflictDoUpdate({ target: settings.name, set: { value } }),
    store.db
      .update(cases)
      .set({ revision: sql`revision + 1`, staleSince: store.now })
      .where(inArray(cases.state, ['reviewing', 'disputed'])),
  ]);
  await settle(store);
}
