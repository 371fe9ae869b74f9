import { and, desc, eq, gt, inArray, isNotNull, sql } from 'drizzle-orm';
import { agreementOf } from '../../core/review/agreement.ts';
import { CASE_STATES } from '../../core/review/api.ts';
import type { Progress } from '../../core/review/api.ts';
import { standing } from '../../core/review/decide.ts';
import { users } from '../accounts/schema.ts';
import type { Lexicon } from '../lexicon/lexicon.ts';
import { cases, reviewers, reviews, stateChanges } from './schema.ts';
import { votesWhere } from './settle.ts';
import type { StoredVote } from './settle.ts';
import type { Store } from './store.ts';

// Anyone may ask for this page, so it reads a bounded number of rows.
const COMPARED_CASES = 500;
const CORRECTED_CASES = 2000;
const TOP = 10;
const TOP_CONTRIBUTORS = 25;

function totalsOf(changes: (typeof stateChanges.$inferSelect)[]): Pick<Progress, 'states' | 'history'> {
  const states = Object.fromEntries(CASE_STATES.map((state) => [state, 0])) as Progress['states'];
  const history = [...Map.groupBy(changes, ({ day }) => day)].map(([day, ofDay]) => {
    for (const { state, change } of ofDay) states[state] += change;
    return { day, states: { ...states } };
  });
  return { states, history };
}

const commonest = <Value>(values: Value[]): { value: Value; count: number }[] =>
  [...Map.groupBy(values, (value) => value)]
    .map(([value, { length }]) => ({ value, count: length }))
    .sort((a, b) => b.count - a.count)
    .slice(0, TOP);

/** A ruling is made in sight of the other reviews, so it says nothing of agreement. */
const codingsOf = (votes: StoredVote[]) =>
  standing(votes).flatMap(({ annotation, templateKey, counts, ruling }) =>
    annotation && counts && !ruling ? { annotation, template: templateKey! } : [],
  );

export async function progressOf(store: Store, lexicon: Lexicon): Promise<Progress> {
  const { db } = store;
  const compared = db
    .select({ id: cases.id })
    .from(cases)
    .where(sql`${cases.votes} > 1`)
    .orderBy(desc(cases.changedAt))
    .limit(COMPARED_CASES);
  const [changes, votes, corrections, contributors] = await db.batch([
    db.select().from(stateChanges).orderBy(stateChanges.day),
    votesWhere(store, inArray(reviews.caseId, compared)),
    db
      .select({ shape: cases.shape, properties: cases.corrected })
      .from(cases)
      .where(isNotNull(cases.corrected))
      .orderBy(desc(cases.changedAt))
      .limit(CORRECTED_CASES),
    db
      .select({ name: users.name, reviews: reviewers.reviews })
      .from(reviewers)
      .innerJoin(users, eq(users.id, reviewers.id))
      .where(and(gt(reviewers.reviews, 0), eq(reviewers.counts, true)))
      .orderBy(desc(reviewers.reviews))
      .limit(TOP_CONTRIBUTORS),
  ]);
  const properties = commonest(corrections.flatMap((each) => each.properties!));
  const entries = await lexicon.entries(properties.map(({ value }) => value));
  return {
    ...totalsOf(changes),
    agreement: agreementOf([...Map.groupBy(votes, ({ caseId }) => caseId).values()].map(codingsOf)),
    corrected: {
      properties: properties.map(({ value: id, count }) => ({
        id,
        label: entries.get(id)?.label ?? id,
        count,
      })),
      shapes: commonest(corrections.map(({ shape }) => shape)).map(({ value, count }) => ({
        shape: value,
        count,
      })),
    },
    contributors,
  };
}
