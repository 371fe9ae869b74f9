/** Each reviewer's record on gold cases, and whether their votes count. */
import { and, desc, eq, getTableColumns, inArray, sql } from 'drizzle-orm';
import type { User } from '../../core/accounts/api.ts';
import type { ReviewersReply } from '../../core/review/api.ts';
import { standing } from '../../core/review/decide.ts';
import { casesUntilGold, votesCount } from '../../core/review/gold.ts';
import { users } from '../accounts/schema.ts';
import { runAll } from '../db/database.ts';
import { cases, reviewers, reviews } from './schema.ts';
import { settle, votesWhere } from './settle.ts';
import { listed } from './store.ts';
import type { Store } from './store.ts';

const MAX_LISTED = 500;
const NO_RECORD = { seen: 0, passed: 0, mended: 0 };

export const IS_GOLD = sql`${cases.gold} = 1`;

export const enrol = ({ db }: Store, user: User) =>
  db
    .insert(reviewers)
    .values({ id: user.id, counts: votesCount(user, NO_RECORD), untilGold: casesUntilGold(NO_RECORD) })
    .onConflictDoNothing();

/** After a change to their gold answers, role or trust. A deleted account is judged like any other. */
export async function reassess(store: Store, ids: string[]): Promise<void> {
  const { db } = store;
  const [people, golds, votes] = await db.batch([
    db
      .select({ ...getTableColumns(reviewers), role: users.role, trusted: users.trusted })
      .from(reviewers)
      .innerJoin(users, eq(users.id, reviewers.id))
      .where(inArray(reviewers.id, listed(ids))),
    db.select({ id: cases.id, answer: cases.answer, corrected: cases.corrected }).from(cases).where(IS_GOLD),
    votesWhere(
      store,
      and(
        inArray(reviews.caseId, db.select({ id: cases.id }).from(cases).where(IS_GOLD)),
        inArray(reviews.reviewer, listed(ids)),
      ),
    ),
  ]);
  const goldOf = new Map(golds.map((gold) => [gold.id, gold]));
  const byReviewer = Map.groupBy(votes, ({ reviewer }) => reviewer);
  let hasChanged = false;
  const updates = people.map((person) => {
    const byCase = Map.groupBy(byReviewer.get(person.id) ?? [], ({ caseId }) => caseId);
    const answers = [...byCase.values()].flatMap((each) => standing(each).slice(-1));
    const right = answers.filter(({ caseId, answer }) => goldOf.get(caseId)!.answer === answer);
    const mended = right.filter(
      ({ caseId, verdict }) => verdict === 'accept' && goldOf.get(caseId)!.corrected,
    );
    const record = { seen: answers.length, passed: right.length, mended: mended.length };
    const counts = votesCount(person, record);
    hasChanged ||= counts !== person.counts;
    return db
      .update(reviewers)
      .set({ ...record, counts, untilGold: casesUntilGold(record) })
      .where(eq(reviewers.id, person.id));
  });
  await runAll(db, updates);
  if (hasChanged) await settle(store);
}

export async function reassessReviewersOf(store: Store, caseIds: number[]): Promise<void> {
  const rows = await store.db
    .selectDistinct({ id: reviews.reviewer })
    .from(reviews)
    .where(inArray(reviews.caseId, listed(caseIds)));
  await reassess(
    store,
    rows.map(({ id }) => id),
  );
}

/** The busiest first. */
export const listReviewers = ({ db }: Store): Promise<ReviewersReply> =>
  db
    .select({
      id: users.id,
      name: users.name,
      role: users.role,
      trusted: users.trusted,
      reviews: reviewers.reviews,
      gold: { passed: reviewers.passed, seen: reviewers.seen },
      counts: reviewers.counts,
    })
    .from(reviewers)
    .innerJoin(users, eq(users.id, reviewers.id))
    .orderBy(desc(reviewers.reviews))
    .limit(MAX_LISTED);
