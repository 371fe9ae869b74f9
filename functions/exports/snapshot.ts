/** The cases as they stood at one moment. It reads only logs, up to their ids then, and columns that stay fixed. */
import { sql } from 'drizzle-orm';
import type { SQL } from 'drizzle-orm';
import type { IdRange } from '../../core/export/changes.ts';
import { choose } from '../../core/export/select.ts';
import type { Candidate } from '../../core/export/select.ts';
import type { Database } from '../db/database.ts';
import { listed } from '../review/store.ts';
import { pageEnd, SIZE_OF_CASE } from './paging.ts';

export interface Moment {
  lastCase: number;
  lastStanding: number;
  lastWithdrawal: number;
}

export interface Snapshot extends Moment {
  /** Taken once the moment's standings are in the record of splits. */
  lastTestKey: number;
  /** Whether cases need a licence. */
  isPublic: boolean;
  formats: number;
}

const lastOf = (table: string): SQL => sql.raw(`(SELECT coalesce(max(id), 0) FROM ${table})`);

export const currentMoment = (db: Database): Promise<Moment> =>
  db.get(sql`SELECT ${lastOf('cases')} AS lastCase, ${lastOf('standings')} AS lastStanding,
    ${lastOf('withdrawals')} AS lastWithdrawal`);

export const lastTestKey = async (db: Database): Promise<number> =>
  (await db.get<{ id: number }>(sql`SELECT ${lastOf('test_keys')} AS id`)).id;

const casesAt = ({ lastStanding }: Snapshot): SQL => sql`cases CROSS JOIN standings
  ON standings.id = (SELECT max(id) FROM standings WHERE case_id = cases.id AND id <= ${lastStanding})`;

async function readCandidates(db: Database, snapshot: Snapshot, which: SQL): Promise<Candidate[]> {
  const isTest = (key: SQL): SQL =>
    sql`EXISTS (SELECT 1 FROM test_keys WHERE test_keys.key = ${key} AND test_keys.id <= ${snapshot.lastTestKey})`;
  const textKey = sql`coalesce(wording, text_key)`;
  const rows = await db.values<[string]>(sql`
    SELECT json_object(
      'id', cases.id, 'source', source, 'sourceId', source_id, 'licence', standings.licence,
      'state', standings.state, 'reason', standings.reason, 'agreeing', standings.agreeing,
      'withdrawn', (SELECT withdrawn FROM withdrawals
        WHERE case_id = cases.id AND id <= ${snapshot.lastWithdrawal} ORDER BY id DESC LIMIT 1),
      'annotation', json(coalesce(standings.accepted, iif(standings.origin = 'imported', start, NULL))),
      'otherQueries', json(iif(standings.accepted IS NULL, other_queries, '[]')),
      'splits', (SELECT json_group_array(
          iif(${isTest(sql`query.value`)}, 'test', (SELECT split FROM query_splits WHERE key = query.value))
        ) FROM json_each(queries) AS query),
      'textKey', ${textKey}, 'hasTestText', ${isTest(textKey)})
    FROM ${casesAt(snapshot)} CROSS JOIN standing_keys ON standing_keys.id = standings.id
    WHERE ${which} ORDER BY cases.id`);
  return rows.map(([json]) => JSON.parse(json) as Candidate);
}

/** The next page: the cases that go in, and the reasons of those that do not. */
export async function readPage(db: Database, snapshot: Snapshot, after: number) {
  const last = await pageEnd(
    db,
    sql`SELECT cases.id, ${SIZE_OF_CASE} AS size FROM ${casesAt(snapshot)}
      WHERE cases.id > ${after} AND cases.id <= ${snapshot.lastCase} ORDER BY cases.id`,
  );
  const isOnPage = sql`cases.id > ${after} AND cases.id <= ${last}`;
  const page = await readCandidates(db, snapshot, isOnPage);
  const rivals = await readCandidates(
    db,
    snapshot,
    sql`NOT (${isOnPage}) AND cases.id IN (
      WITH texts(key) AS ${listed(page.map(({ textKey }) => textKey))}
      SELECT id FROM cases WHERE text_key IN texts
      UNION SELECT case_id FROM standing_keys JOIN standings USING (id) WHERE wording IN texts)`,
  );
  return { range: { after, last } satisfies IdRange, ...choose(page, rivals, snapshot.isPublic) };
}
