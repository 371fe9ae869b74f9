import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { markGold } from '../../functions/review/curate.ts';
import { leaseNext } from '../../functions/review/queue.ts';
import { storeOf } from '../../functions/review/store.ts';
import { recentWork, submit, undo } from '../../functions/review/submit.ts';
import { fillCases, openDatabase } from '../../cli/benchmark/review-database.ts';

const state = mkdtempSync(join(tmpdir(), 'quiddity-'));
const [one, two, three] = ['one', 'two', 'three'].map((id) => ({
  id,
  name: id,
  role: 'reviewer',
  trusted: true,
}));
const curator = { id: 'curator', role: 'curator' };
let DB, close;

beforeAll(async () => {
  ({ DB, close } = await openDatabase(state));
  await fillCases(DB, 10_000);
  await DB.exec(
    `INSERT INTO users (id, name, trusted) VALUES ('one', '', 1), ('two', '', 1), ('three', '', 1), ('curator', '', 1)`,
  );
});
afterAll(() => close().then(() => rmSync(state, { recursive: true })));

const storeIn = (minutes = 0, database = DB) => ({
  ...storeOf({ DB: database }),
  now: Date.now() + minutes * 60_000,
});
const lease = async (store, user, filter = {}, rest = {}) =>
  (await leaseNext(store, user, { filter, count: 1, holding: [], ...rest }))[0];
const reviewOf = ({ id, start }) => ({ key: randomUUID(), caseId: id, verdict: 'accept', annotation: start });
const rowsOf = async (query, ...values) =>
  (
    await DB.prepare(query)
      .bind(...values)
      .all()
  ).results;

it('serves reports, then disagreements, then the least confident, then the unread', async () => {
  await DB.exec(
    [
      `INSERT INTO sources VALUES ('order')`,
      `UPDATE cases SET source = 'order' WHERE id <= 6`,
      `UPDATE cases SET model_version = NULL WHERE id = 1`,
      `UPDATE cases SET model_agrees = 1, confidence = 1.0 / id WHERE id IN (2, 3)`,
      `UPDATE cases SET model_agrees = 0, confidence = id / 10.0 WHERE id IN (4, 5)`,
      `UPDATE cases SET reported = 'wrong' WHERE id = 6`,
    ].join('\n'),
  );
  const tasks = await lease(storeIn(), one, { source: 'order' }, { count: 6 });
  expect(tasks.map(({ id }) => id)).toEqual([6, 5, 4, 3, 2, 1]);
  expect(
    (await lease(storeIn(), one, { source: 'order', shape: 'chain' }, { count: 6 })).map(({ id }) => id),
  ).toEqual([4, 1]);
});

it('lets a lease expire, and still takes the late review', async () => {
  const filter = { source: 'set-1' };
  const [task] = await lease(storeIn(), one, filter);
  expect(await lease(storeIn(5), two, filter)).toEqual([task]);
  expect(await lease(storeIn(9), three, filter)).not.toEqual([task]);
  expect(await lease(storeIn(11), three, filter)).toEqual([task]);
  await lease(storeIn(12), one, filter, { holding: [task.id] });
  const holders = await rowsOf(
    'SELECT reviewer FROM leases WHERE case_id = ? AND expires > ?',
    task.id,
    storeIn(12).now,
  );
  expect(holders.map(({ reviewer }) => reviewer).sort()).toEqual(['three', 'two']);
  await submit(storeIn(12), one, reviewOf(task));
  expect(await recentWork(storeIn(), one)).toMatchObject([{ caseId: task.id }]);
});

it('finishes deciding a case whose request was cut off', async () => {
  const [task] = await lease(storeIn(), one, { source: 'set-2' });
  const cutOff = {
    batch: (all) => DB.batch(all),
    prepare: (query) => DB.prepare(query.startsWith('update') ? 'CUT' : query),
  };
  await expect(submit(storeIn(0, cutOff), one, reviewOf(task))).rejects.toThrow();
  await lease(storeIn(1), two);
  expect(await rowsOf('SELECT state FROM cases WHERE id = ?', task.id)).toEqual([{ state: 'reviewing' }]);
});

it('keeps a snapshot as it was while reviews arrive, and refuses to change history', async () => {
  const [task] = await lease(storeIn(), one, { source: 'set-3' });
  const [{ snapshot }] = await rowsOf('SELECT max(id) AS snapshot FROM standings');
  await submit(storeIn(), one, reviewOf(task));
  await submit(storeIn(), curator, reviewOf(task));
  const standingAt = (id) =>
    rowsOf(
      'SELECT state, split, agreeing FROM standings WHERE case_id = ? AND id <= ? ORDER BY id DESC LIMIT 1',
      task.id,
      id,
    );
  expect(await standingAt(snapshot)).toEqual([{ state: 'imported', split: 'train', agreeing: 0 }]);
  expect(await standingAt(snapshot + 2)).toEqual([{ state: 'accepted', split: 'train', agreeing: 2 }]);
  for (const change of ['DELETE FROM reviews', 'UPDATE reviews SET at = 0', 'DELETE FROM standings'])
    await expect(DB.exec(change)).rejects.toThrow('append-only');
});

it('reads a few rows, and scans no table, to lease, submit, undo and list', async () => {
  const [gold] = await lease(storeIn(), curator, { source: 'set-4' });
  await submit(storeIn(), curator, reviewOf(gold), true);
  await markGold(storeIn(), curator, gold.id, true);
  await DB.exec('UPDATE reviewers SET until_gold = 0');

  const queries = new Map();
  let mostRowsRead = 0;
  const watched = {
    prepare: (query) => ({
      bind: (...values) => (queries.set(query, values), DB.prepare(query).bind(...values)),
    }),
    async batch(statements) {
      const results = await DB.batch(statements);
      mostRowsRead = Math.max(mostRowsRead, ...results.map(({ meta }) => meta.rows_read));
      return results;
    },
  };
  const store = storeIn(0, watched);
  for (const filter of [
    {},
    { source: 'set-0' },
    { shape: 'count' },
    { state: 'reviewing' },
    { source: 'set-0', shape: 'other' },
  ]) {
    for (const task of await lease(store, two, filter, { count: 2, holding: [7] })) {
      const review = reviewOf(task);
      await submit(store, two, review);
      await undo(store, two, review.key);
    }
  }
  await recentWork(store, two);

  expect(mostRowsRead).toBeLessThan(500);
  const scans = [];
  for (const [query, values] of queries) {
    const steps = (await rowsOf(`EXPLAIN QUERY PLAN ${query}`, ...values)).map(({ detail }) => detail);
    scans.push(...steps.filter((step) => /^SCAN (?!CONSTANT|sources|\S+ VIRTUAL)/.test(step)));
  }
  // The unfiltered queue is read in its own order, up to the first free case.
  expect(new Set(scans)).toEqual(new Set(['SCAN cases USING INDEX cases_in_queue']));
});
