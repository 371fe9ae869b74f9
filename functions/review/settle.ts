/** Decides stale cases anew. A stale case is not leased, and stays stale until someone finishes this for it. */
import { and, eq, getTableColumns, inArray, isNotNull, sql } from 'drizzle-orm';
import type { SQL } from 'drizzle-orm';
import { textKey } from '../../core/dataset/normalize.ts';
import { strictKey } from '../../core/query/key.ts';
import { select } from '../../core/query/tree.ts';
import { queryOf } from '../../core/review/annotation.ts';
import type { Annotation } from '../../core/review/annotation.ts';
import { decide, standing } from '../../core/review/decide.ts';
import { changedProperties } from '../../core/review/shape.ts';
import { noteAcceptance } from './accepted-wordings.ts';
import { cases, retractions, reviewers, reviews } from './schema.ts';
import type { Store } from './store.ts';

const PAGE_SIZE = 200;
/** Keeps a request within a Worker's CPU time. Later requests settle the rest. */
const MAX_PAGES = 25;

/** Reviews with all that tells whether they count. In a batch, no two columns may share a name. */
export const votesWhere = ({ db }: Store, condition: SQL | undefined) =>
  db
    .select({ ...getTableColumns(reviews), retraction: retractions.kind, counts: reviewers.counts })
    .from(reviews)
    .innerJoin(reviewers, eq(reviewers.id, reviews.reviewer))
    .leftJoin(retractions, eq(retractions.reviewId, reviews.id))
    .where(condition);

export type StoredVote = Awaited<ReturnType<typeof votesWhere>>[number];

/** Two queries for one batch, so that the votes are those of the revision. */
export function readStale(store: Store, condition?: SQL) {
  const { id, start, origin, gold, revision, answer, corrected } = getTableColumns(cases);
  const needed = sql<number>`min(coalesce(${cases.needed}, 99), ${store.reviewsNeeded})`.as('needed');
  const isStale = and(isNotNull(cases.staleSince), condition);
  const { db } = store;
  return [
    db
      .select({ id, start, origin, gold, revision, answer, corrected, needed })
      .from(cases)
      .where(isStale)
      .orderBy(cases.staleSince, id)
      .limit(PAGE_SIZE),
    votesWhere(
      store,
      inArray(
        reviews.caseId,
        db.select({ id }).from(cases).where(isStale).orderBy(cases.staleSince, id).limit(PAGE_SIZE),
      ),
    ),
  ] as const;
}

type StaleCase = Awaited<ReturnType<typeof readStale>[0]>[number];

function correction(start: Annotation, { answer, annotation }: StoredVote): string[] | null {
  if (!annotation) return null;
  const before = start.template ? queryOf(start) : select([], []);
  return strictKey(before) === answer ? null : changedProperties(before, queryOf(annotation));
}

function standingOf(stale: StaleCase, votes: StoredVote[]) {
  const outcome = decide(votes, stale.needed, stale.start.question);
  const won = 'winner' in outcome ? outcome : undefined;
  const { answer = null, annotation = null, reason = null, ruling = false } = won?.winner ?? {};
  return {
    state: outcome.state === 'unreviewed' ? stale.origin : outcome.state,
    accepted: annotation,
    acceptedTextKey: annotation && textKey(annotation.question),
    reason,
    answer,
    corrected: !won ? null : answer === stale.answer ? stale.corrected : correction(stale.start, won.winner),
    agreeing: won?.agreeing ?? 0,
    votes: standing(votes).filter((vote) => vote.counts && !vote.ruling).length,
    wanted: 'wanted' in outcome ? outcome.wanted : null,
    needed: won ? stale.needed : null,
    gold: stale.gold && ruling,
  };
}

/** A case that was reviewed again meanwhile is left to the request that did so. */
export async function settleRead({ db, now }: Store, stale: StaleCase[], votes: StoredVote[]): Promise<void> {
  if (stale.length === 0) return;
  const byCase = Map.groupBy(votes, ({ caseId }) => caseId);
  const rows = stale.map((each) => ({
    ...standingOf(each, byCase.get(each.id) ?? []),
    id: each.id,
    revision: each.revision,
  }));
  const field = (name: string): SQL => sql.raw(`settled.value ->> '${name}'`);
  const changes = Object.keys(rows[0]!).filter((name) => name !== 'id' && name !== 'revision');
  await db
    .update(cases)
    .set({
      ...Object.fromEntries(changes.map((name) => [name, field(name)])),
      staleSince: null,
      changedAt: now,
    })
    .from(sql`json_each(${JSON.stringify(rows)}) AS settled`)
    .where(and(eq(cases.id, field('id')), eq(cases.revision, field('revision'))));
  if (rows.some(({ accepted }) => accepted)) noteAcceptance();
}

export async function settle(store: Store, condition?: SQL, pages = MAX_PAGES): Promise<void> {
  for (let page = 0; page < pages; page++) {
    const [stale, votes] = await store.db.batch(readStale(store, condition));
    await settleRead(store, stale, votes);
    if (stale.length < PAGE_SIZE) return;
  }
}
