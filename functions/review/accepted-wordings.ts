/** Tells, with no trip to the database, that a question was never accepted. Most questions never were. */
import { and, eq, gt, isNotNull, sql } from 'drizzle-orm';
import { hashNumber } from '../../core/lexicon/terms.ts';
import type { Database } from '../db/database.ts';
import { FRESH_MS } from '../pipeline/answer-cache.ts';
import { cases, standings } from './schema.ts';

const PAGE_SIZE = 2000;

/** A bit for each wording's hash. None is ever cleared: one too many costs only a look-up. */
const bits = new Uint8Array(2 ** 20);
let lastStanding = 0;
let known = { until: 0 };

function placeOf(key: string): [byte: number, mask: number] {
  const hash = hashNumber(key);
  return [(hash >>> 3) % bits.length, 1 << (hash % 8)];
}

/** Reads one more page of the history, which only grows. Returns whether that was the last. */
async function catchUp(db: Database): Promise<boolean> {
  const rows = await db
    .select({ id: standings.id, keys: sql<string>`json_array(${cases.textKey}, ${cases.acceptedTextKey})` })
    .from(standings)
    .innerJoin(cases, eq(cases.id, standings.caseId))
    .where(and(gt(standings.id, lastStanding), isNotNull(standings.accepted)))
    .orderBy(standings.id)
    .limit(PAGE_SIZE);
  for (const key of rows.flatMap(({ keys }) => JSON.parse(keys) as (string | null)[])) {
    const [byte, mask] = placeOf(key ?? '');
    bits[byte]! |= mask;
  }
  lastStanding = Math.max(lastStanding, rows.at(-1)?.id ?? 0);
  return rows.length < PAGE_SIZE;
}

/** Call it after a write that may accept a case. Other isolates learn of that within `FRESH_MS`. */
export function noteAcceptance(): void {
  // A new object, so that a reading which began before the write cannot mark this one as up to date.
  known = { until: 0 };
}

export async function mayBeAccepted(db: () => Database, key: string): Promise<boolean> {
  const [before, now] = [known, Date.now()];
  if (now >= before.until) {
    if (!(await catchUp(db()))) return true;
    before.until = now + FRESH_MS;
  }
  const [byte, mask] = placeOf(key);
  return (bits[byte]! & mask) !== 0;
}
