/** Cases as a reviewer sees them. Nothing here may tell of other reviews, or that a case is gold. */
import { and, eq, getTableColumns, inArray, sql } from 'drizzle-orm';
import type { SQL } from 'drizzle-orm';
import { hasRole } from '../../core/accounts/api.ts';
import type { User } from '../../core/accounts/api.ts';
import type { Task, Verdict } from '../../core/review/api.ts';
import { standing } from '../../core/review/decide.ts';
import type { Lexicon } from '../lexicon/lexicon.ts';
import { labelsFor } from './labels.ts';
import { cases, comments, reviews } from './schema.ts';
import { votesWhere } from './settle.ts';
import type { StoredVote } from './settle.ts';
import { found } from './store.ts';
import type { Store } from './store.ts';

export function verdictOf({ verdict, annotation, reason }: StoredVote): Verdict {
  if (verdict === 'accept') return { verdict, annotation: annotation! };
  return verdict === 'reject' ? { verdict, reason: reason! } : { verdict };
}

/** A reviewer reaches only the cases that the queue gave them, so nobody can choose which to vote on. */
export const mayOpen = (user: User): SQL =>
  hasRole(user, 'curator')
    ? sql`1`
    : sql`(EXISTS (SELECT 1 FROM leases WHERE case_id = cases.id AND reviewer = ${user.id})
        OR EXISTS (SELECT 1 FROM reviews WHERE case_id = cases.id AND reviewer = ${user.id}))`;

/** Queries for one batch. `ids` is a bracketed subquery. */
export function readTasks(store: Store, user: User, ids: SQL) {
  const { id, source, start, origin, modelVersion, modelAgrees, confidence, reported, gold } =
    getTableColumns(cases);
  return [
    store.db
      .select({ id, source, start, origin, modelVersion, modelAgrees, confidence, reported, gold })
      .from(cases)
      .where(inArray(id, ids))
      .orderBy(cases.place, id),
    votesWhere(store, and(inArray(reviews.caseId, ids), eq(reviews.reviewer, user.id))),
    store.db
      .select({ caseId: comments.caseId, author: comments.author, text: comments.text })
      .from(comments)
      .where(and(inArray(comments.caseId, ids), eq(comments.author, user.id)))
      .orderBy(comments.at),
  ] as const;
}

type Results<Queries> = { -readonly [At in keyof Queries]: Awaited<Queries[At]> };
export type TaskRows = Results<ReturnType<typeof readTasks>>;

export async function tasksOf(lexicon: Lexicon, [rows, votes, remarks]: TaskRows): Promise<Task[]> {
  const annotations = [
    ...rows.map(({ start }) => start),
    ...votes.flatMap(({ annotation }) => annotation ?? []),
  ];
  const labels = await labelsFor(lexicon, annotations);
  return rows.map(({ id, source, start, origin, modelVersion, modelAgrees, confidence, reported }) => {
    const own = votes.filter(({ caseId }) => caseId === id).sort((a, b) => a.id - b.id);
    const undone = own.at(-1)?.retraction === 'undone' ? own.at(-1) : undefined;
    const last = undone ?? standing(own).at(-1) ?? own.at(-1);
    return {
      id,
      source,
      annotation: start,
      origin,
      model:
        modelVersion === null
          ? null
          : { version: modelVersion, confidence: confidence!, agrees: modelAgrees! },
      reported,
      mine: last ? verdictOf(last) : null,
      comments: remarks.filter(({ caseId }) => caseId === id).map(({ text }) => text),
      labels,
    };
  });
}

export async function openTask(store: Store, lexicon: Lexicon, user: User, id: number): Promise<Task> {
  const ids = sql`(SELECT id FROM cases WHERE id = ${id} AND ${mayOpen(user)})`;
  const [...rows] = await store.db.batch(readTasks(store, user, ids));
  return found((await tasksOf(lexicon, rows))[0], 'case among yours');
}
