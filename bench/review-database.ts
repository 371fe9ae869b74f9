/** A state folder's reviews database with no Worker before it, and simulated cases to fill it with. */
import type { Miniflare } from 'miniflare';
import { openGraph } from '../cli/graph/store.ts';
import { prepareReviews } from '../cli/server/databases.ts';
import { claimStorage } from '../cli/server/storage.ts';
import type { Storage } from '../cli/server/storage.ts';
import { startWorkerd } from '../cli/workerd.ts';
import { parseQuery } from '../core/query/parse.ts';
import { annotationOf } from '../core/review/annotation.ts';

export type D1 = Awaited<ReturnType<Miniflare['getD1Database']>>;

/** No server may be running on `state`. */
export async function openDatabase(state: string): Promise<{ DB: D1; close(): Promise<void> }> {
  const storage = (await claimStorage(state)) as Storage;
  const mount = storage.mount(await openGraph(state));
  const miniflare = await startWorkerd({ ...mount, modules: true, script: '' });
  await prepareReviews(miniflare, false);
  return { DB: await miniflare.getD1Database('DB'), close: () => miniflare.dispose().then(storage.release) };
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
