/**
 * The record that keeps splits stable. It follows `standings` in order and is only added to, so a step may be
 * repeated, or done by two runs.
 */
import { and, eq, gt, lte, max, sql } from 'drizzle-orm';
import { textKey } from '../../core/dataset/normalize.ts';
import { splitOf } from '../../core/dataset/splits.ts';
import { InputError } from '../../core/errors.ts';
import { pageParser } from '../../core/export/row.ts';
import { looseKey } from '../../core/query/key.ts';
import type { Query } from '../../core/query/tree.ts';
import { queryOf } from '../../core/review/annotation.ts';
import type { Database } from '../db/database.ts';
import { cases, standings } from '../review/schema.ts';
import { pageEnd, SIZE_OF_CASE } from './paging.ts';
import { querySplits, standingKeys, testKeys } from './schema.ts';

/** A query is recorded by 96 bits of a hash of its loose key. A text key, which has no "#", stands as it is. */
async function recordedKey(loose: string): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(loose));
  return `#${new Uint8Array(digest, 0, 12).toBase64()}`;
}

const listOf = (values: unknown[]) => sql`json_each(${JSON.stringify(values)})`;

const addTestKeys = (db: Database, keys: string[]) =>
  db
    .insert(testKeys)
    .select(sql`SELECT NULL, value FROM ${listOf(keys)} WHERE true`)
    .onConflictDoNothing();

/** For test queries that no case will hold, because their question was stored already. */
export async function reserveForTest(db: Database, queries: Query[]): Promise<void> {
  if (queries.length > 0) await addTestKeys(db, await Promise.all(queries.map(looseKey).map(recordedKey)));
}

const readStandings = (db: Database, after: number, last: number) =>
  db
    .select({
      id: standings.id,
      origin: standings.origin,
      split: standings.split,
      accepted: standings.accepted,
      start: cases.start,
      otherQueries: cases.otherQueries,
      textKey: cases.textKey,
    })
    .from(standings)
    .innerJoin(cases, eq(cases.id, standings.caseId))
    .where(and(gt(standings.id, after), lte(standings.id, last)))
    .orderBy(standings.id);

type Standing = Awaited<ReturnType<typeof readStandings>>[number];

/** None for a guess, or for a query that no longer parses: one such case must not stop every export. */
function queriesOf({ origin, accepted, start, otherQueries }: Standing, parse: (sparql: string) => Query) {
  try {
    if (accepted) return [queryOf(accepted, parse)];
    return origin === 'imported' ? [queryOf(start, parse), ...otherQueries.map(parse)] : [];
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

export const recordedUpTo = async (db: Database): Promise<number> =>
  (await db.select({ id: max(standingKeys.id) }).from(standingKeys))[0]!.id ?? 0;

/** Records one page of the standings above `after`, and gives its last. */
export async function recordSplits(db: Database, after: number, upTo: number): Promise<number> {
  const last = await pageEnd(
    db,
    sql`SELECT standings.id, ${SIZE_OF_CASE} AS size FROM standings JOIN cases ON cases.id = case_id
      WHERE standings.id > ${after} AND standings.id <= ${upTo} ORDER BY standings.id`,
  );
  const parse = pageParser();
  const [derived, claims, tested]: [unknown[], unknown[], string[]] = [[], [], []];
  for (const standing of await readStandings(db, after, last)) {
    const loose = queriesOf(standing, parse).map(looseKey);
    const keys = await Promise.all(loose.map(recordedKey));
    const wording = standing.accepted ? textKey(standing.accepted.question) : standing.textKey;
    derived.push([standing.id, wording === standing.textKey ? null : wording, keys]);
    if (standing.split === 'test') tested.push(standing.textKey, wording, ...keys);
    else claims.push(...keys.map((key) => [key, standing.split ?? splitOf(loose[0]!)]));
  }
  await db.batch([
    addTestKeys(db, [...new Set(tested)]),
    db
      .insert(querySplits)
      .select(sql`SELECT value ->> 0, value ->> 1 FROM ${listOf(claims)} WHERE true`)
      .onConflictDoNothing(),
    db
      .insert(standingKeys)
      .select(sql`SELECT value ->> 0, value ->> 1, value -> 2 FROM ${listOf(derived)} WHERE true`)
      .onConflictDoNothing(),
  ]);
  return last;
}
