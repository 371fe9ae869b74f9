/** A page is bounded in rows and in text, so that its memory does not depend on what was imported. */
import { sql } from 'drizzle-orm';
import type { SQL } from 'drizzle-orm';
import type { Database } from '../db/database.ts';

const PAGE_ROWS = 2000;
const PAGE_CHARACTERS = 600_000;

/** In a query that joins `cases` to one of its `standings`. */
export const SIZE_OF_CASE = sql`length(start) + length(other_queries) + coalesce(length(standings.accepted), 0)`;

/** The last id of the page that opens `rows`, a query for `id` and `size` in order. It takes at least one row. */
export async function pageEnd(db: Database, rows: SQL): Promise<number> {
  const { last } = await db.get<{ last: number }>(sql`
    SELECT max(id) AS last
    FROM (SELECT id, sum(size) OVER (ORDER BY id) - size AS before FROM (${rows} LIMIT ${PAGE_ROWS}))
    WHERE before < ${PAGE_CHARACTERS}`);
  return last;
}
