/** A state folder's reviews database with no Worker before it, and simulated cases to fill it with. */
import type { Miniflare } from 'miniflare';
import { openGraph } from '../graph/store.ts';
import { prepareReviews } from '../server/databases.ts';
import { claimStorage } from '../server/storage.ts';
import type { Storage } from '../server/storage.ts';
import { startWorkerd } from '../workerd.ts';
import { parseQuery } from '../../core/query/parse.ts';
import { annotationOf } from '../../core/review/annotation.ts';

export type D1 = Awaited<ReturnType<Miniflare['getD1Database']>>;

/** No server may be running on `state`. */
export async function openDatabase(state: string): Promise<{ DB: D1; close(): Promise<void> }> {
  const storage = (await claimStorage(state)) as Storage;
  const mount = storage.mount(await openGraph(state));
  const miniflare = await startWorkerd({ ...mount, modules: true, script: '' });
  await prepareReviews(miniflare, false);
  return { DB: await miniflare.getD1Database('DB'), close: () => miniflare.dispose().then(storage.release) };
}

export async function withDatabase<Result>(
  state: string,
  work: (DB: D1) => Promise<Result>,
): Promise<Result> {
  const { DB, close } = await openDatabase(state);
  return work(DB).finally(close);
}

/** Imported cases of 5 sources and 3 shapes. A model has read them, and disagrees with one in 5. */
export async function fillCases(DB: D1, count: number): Promise<void> {
  const query = parseQuery('SELECT DISTINCT ?answer WHERE { wd:Q80871 wdt:P19 ?answer }');
  const start = annotationOf('Where was X born?', query, [{ slot: '<sbj_1>', start: 10, end: 11 }]);
  await DB.prepare(
    `WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?1)
    INSERT INTO cases (source, source_id, text_key, start, other_queries, shape, state, origin, split, changed_at,
      model_version, model_agrees, confidence)
    SELECT 'set-' || (n % 5), n, n, json_set(?2, '$.question', 'Where was X born in ' || n || '?'), '[]',
      '["fact", "chain", "count"]' ->> (n % 3), 'imported', 'imported', 'train', ?3,
      'simulated', n % 25 > 4, (n * 7919 % 10007) / 10007.0
    FROM numbers`,
  )
    .bind(count, JSON.stringify(start), Date.now())
    .run();
}

const SEEDED_AT_ONCE = 50_000;

const SHAPES = [
  'SELECT DISTINCT ?answer WHERE { wd:Q1 wdt:P0 ?answer }',
  'SELECT DISTINCT ?answer WHERE { wd:Q1 wdt:P0 ?obj . ?obj wdt:P17 ?answer }',
  'ASK WHERE { wd:Q1 wdt:P0 ?obj FILTER(?obj >= 12.5) }',
  'SELECT DISTINCT ?answer WHERE { wd:Q1 p:P0 ?statement . ?statement ps:P0 wd:Q5 . ?statement pq:P580 ?answer }',
];

/** 500 templates, each case with a query of its own. One in 10 is a test, and the rest are split by their query. */
export async function fillExportedCases(DB: D1, count: number): Promise<void> {
  const question = 'What is known of Gabriela Mistral in the records numbered N?';
  const mentions = [{ slot: '<sbj_1>', start: 17, end: 33 }];
  const starts = JSON.stringify(SHAPES.map((shape) => annotationOf(question, parseQuery(shape), mentions)));
  for (let done = 0; done < count; done += SEEDED_AT_ONCE) {
    await DB.prepare(
      `WITH RECURSIVE numbers(n) AS (SELECT CAST(?1 AS INT) + 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?2)
      INSERT INTO cases (source, source_id, text_key, start, other_queries, shape, state, origin, licence, split, changed_at)
      SELECT 'set-' || (n % 5), n, n,
        replace(replace(replace(?3 -> (n % 4), 'P0', 'P' || (n % 125 + 1)), 'Q1', 'Q' || (n + 9)), 'N?', n || '?'),
        '[]', 'other', 'imported', 'imported', 'CC0-1.0', iif(n % 10 = 0, 'test', NULL), 0
      FROM numbers`,
    )
      .bind(done, Math.min(count, done + SEEDED_AT_ONCE), starts)
      .run();
  }
}
