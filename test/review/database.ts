/** The reviews database with no Worker before it, for checks that need many rows or a clock of their own. */
import { convertV4MiniflareOptions, Miniflare } from 'miniflare';
import { openGraph } from '../../cli/graph/store.ts';
import { claimStorage, prepareDatabase } from '../../cli/server/storage.ts';
import { annotated, factOf } from './support.ts';

export async function openDatabase(state) {
  const storage = await claimStorage(state);
  const mount = storage.mount(await openGraph(state));
  const miniflare = new Miniflare(
    convertV4MiniflareOptions({ ...mount, modules: true, script: '', cf: false }),
  );
  await prepareDatabase(miniflare);
  return { DB: await miniflare.getD1Database('DB'), close: () => miniflare.dispose().then(storage.release) };
}

/** Imported cases of 5 sources and 3 shapes. The model has read them, and disagrees with one in 5. */
export function fillCases(DB, count) {
  const start = annotated('Where was X born?', factOf(80871), [{ slot: '<sbj_1>', start: 10, end: 11 }]);
  return DB.prepare(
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
