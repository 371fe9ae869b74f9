/** A reviewer's own work: reviews, undoing them, and comments. */
import { and, desc, eq, isNull, sql } from 'drizzle-orm';
import { HTTPException } from 'hono/http-exception';
import type { User } from '../../core/accounts/api.ts';
import { InputError } from '../../core/errors.ts';
import { strictKey, templateKey } from '../../core/query/key.ts';
import { withCanonicalVariables } from '../../core/query/variables.ts';
import { faultsOf, queryOf, refuseFaults, withQuery } from '../../core/review/annotation.ts';
import type { CommentRequest, RecentReply, ReviewRequest, Verdict } from '../../core/review/api.ts';
import { REJECTED } from '../../core/review/decide.ts';
import { leaseAgain } from './queue.ts';
import { enrol, reassess, reassessReviewersOf } from './reviewers.ts';
import { cases, comments, retractions, reviews } from './schema.ts';
import { readStale, settle, settleRead } from './settle.ts';
import { found } from './store.ts';
import type { Store } from './store.ts';
import { mayOpen } from './tasks.ts';

const MAX_RECENT = 50;
const MAX_COMMENTS_ON_A_CASE = 20;

/** An annotation is stored with the placeholders and variable names that its query derives. */
function contentOf(review: Verdict) {
  const blank = { annotation: null, reason: null, answer: null, templateKey: null };
  if (review.verdict === 'skip') return blank;
  if (review.verdict === 'reject') return { ...blank, reason: review.reason, answer: REJECTED };
  refuseFaults(faultsOf(review.annotation));
  const query = withCanonicalVariables(queryOf(review.annotation));
  const annotation = JSON.stringify(withQuery(review.annotation, query));
  return { ...blank, annotation, answer: strictKey(query), templateKey: templateKey(query) };
}

const storedReview = ({ db }: Store, user: User, key: string) =>
  db
    .select({
      id: reviews.id,
      caseId: reviews.caseId,
      answer: reviews.answer,
      ruling: reviews.ruling,
      annotation: reviews.annotation,
      gold: cases.gold,
    })
    .from(reviews)
    .innerJoin(cases, eq(cases.id, reviews.caseId))
    .where(and(eq(reviews.reviewer, user.id), eq(reviews.key, key)));

/** A ruling on a gold case changes who has passed it. */
const afterGold = (store: Store, user: User, { caseId, ruling }: { caseId: number; ruling: boolean }) =>
  ruling ? reassessReviewersOf(store, [caseId]) : reassess(store, [user.id]);

export async function submit(store: Store, user: User, review: ReviewRequest, ruling = false): Promise<void> {
  const { db, now } = store;
  const { annotation, reason, answer, templateKey } = contentOf(review);
  const [, , [stored], stale, votes] = await db.batch([
    enrol(store, user),
    db
      .insert(reviews)
      .select(
        sql`SELECT NULL, id, ${user.id}, ${review.key}, ${Number(ruling)}, ${review.verdict}, ${annotation}, ${reason}, ${answer}, ${templateKey}, ${now}
          FROM cases WHERE id = ${review.caseId} AND ${mayOpen(user)}`,
      )
      .onConflictDoNothing(),
    storedReview(store, user, review.key),
    ...readStale(store, eq(cases.id, review.caseId)),
  ]);
  const saved = found(stored, 'case among yours');
  const isSame =
    saved.caseId === review.caseId &&
    saved.answer === answer &&
    saved.ruling === ruling &&
    JSON.stringify(saved.annotation) === `${annotation}`;
  if (!isSame)
    throw new HTTPException(409, { message: 'That key belongs to another review. Send a new one.' });
  await settleRead(store, stale, votes);
  if (saved.gold) await afterGold(store, user, saved);
}

/** Gives the case's id. */
export async function undo(store: Store, user: User, key: string): Promise<number> {
  const review = found(await storedReview(store, user, key).get(), 'review of yours');
  const isItsCase = eq(cases.id, review.caseId);
  await store.db
    .insert(retractions)
    .values({ reviewId: review.id, kind: 'undone', author: user.id, at: store.now })
    .onConflictDoNothing();
  await settle(store, isItsCase);
  await leaseAgain(store, user, isItsCase);
  if (review.gold) await afterGold(store, user, review);
  return review.caseId;
}

export async function comment(
  { db, now }: Store,
  user: User,
  { key, caseId, text }: CommentRequest,
): Promise<void> {
  const others = sql<number>`(SELECT count(*) FROM comments WHERE case_id = ${caseId} AND author = ${user.id} AND key <> ${key})`;
  const [open] = await db
    .select({ others })
    .from(cases)
    .where(and(eq(cases.id, caseId), mayOpen(user)));
  if (found(open, 'case among yours').others >= MAX_COMMENTS_ON_A_CASE)
    throw new InputError(
      `You have left ${MAX_COMMENTS_ON_A_CASE} comments on this case, which is the limit.`,
    );
  await db.insert(comments).values({ author: user.id, key, caseId, text, at: now }).onConflictDoNothing();
}

export async function recentWork({ db }: Store, user: User): Promise<RecentReply> {
  const question = sql<string>`coalesce(${reviews.annotation}, ${cases.start}) ->> 'question'`;
  const rows = await db
    .select({ key: reviews.key, caseId: reviews.caseId, question, verdict: reviews.verdict, at: reviews.at })
    .from(reviews)
    .innerJoin(cases, eq(cases.id, reviews.caseId))
    .leftJoin(retractions, eq(retractions.reviewId, reviews.id))
    .where(and(eq(reviews.reviewer, user.id), isNull(retractions.kind)))
    .orderBy(desc(reviews.id))
    .limit(MAX_RECENT);
  return [...Map.groupBy(rows, ({ caseId }) => caseId).values()].map(([last]) => last!);
}
