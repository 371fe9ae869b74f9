/**
 * The first export of simulated cases. Needs Linux, to read memory.
 * Usage: node bench/export.ts [CASES...]
 */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runExport } from '../cli/commands/export.ts';
import { progress } from '../cli/progress.ts';
import { withReviews } from '../cli/server/server.ts';
import type { Catalogue } from '../core/export/api.ts';
import { parseQuery } from '../core/query/parse.ts';
import { annotationOf } from '../core/review/annotation.ts';
import { openDatabase } from './review-database.ts';

/** Local workerd has no memory limit of its own. With this one, it ends if the export's heap grows. */
const HEAP_MB = 64;
const SEEDED_AT_ONCE = 50_000;

const SHAPES = [
  'SELECT DISTINCT ?answer WHERE { wd:Q1 wdt:P0 ?answer }',
  'SELECT DISTINCT ?answer WHERE { wd:Q1 wdt:P0 ?obj . ?obj wdt:P17 ?answer }',
  'ASK WHERE { wd:Q1 wdt:P0 ?obj FILTER(?obj >= 12.5) }',
  'SELECT DISTINCT ?answer WHERE { wd:Q1 p:P0 ?statement . ?statement ps:P0 wd:Q5 . ?statement pq:P580 ?answer }',
];

/** 500 templates, each case with a query of its own. One in 10 is a test, and the rest are split by their query. */
async function seed(state: string, count: number): Promise<void> {
  const question = 'What is known of Gabriela Mistral in the records numbered N?';
  const mentions = [{ slot: '<sbj_1>', start: 17, end: 33 }];
  const starts = JSON.stringify(SHAPES.map((shape) => annotationOf(question, parseQuery(shape), mentions)));
  const { DB, close } = await openDatabase(state);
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
  await close();
}

/** Of the workerd process, which also simulates D1, R2 and the Workflow engine. */
function usage(): { cpu: number; peakMB: number } {
  const read = (path: string): string => readFileSync(`/proc/${path}`, 'utf8');
  const children = read(`${process.pid}/task/${process.pid}/children`).trim().split(' ');
  const pid = children.find((child) => read(`${child}/comm`).startsWith('workerd'));
  const [user, system] = read(`${pid}/stat`).split(' ').slice(13, 15).map(Number);
  return {
    cpu: (user! + system!) / 100,
    peakMB: Number(/VmHWM:\s*(\d+)/.exec(read(`${pid}/status`))![1]) / 1024,
  };
}

async function measure(url: string) {
  const [line, started, before] = [progress(), performance.now(), usage()];
  const run = await runExport(url, line.update);
  const [seconds, after] = [(performance.now() - started) / 1000, usage()];
  line.done();
  if (run.status !== 'published') throw new Error(`The export ended as ${run.status}: ${run.error}`);
  const { cases, bytes } = ((await (await fetch(`${url}/api/datasets`)).json()) as Catalogue).versions[0]!;
  return {
    cases,
    'MB written': Math.round(bytes / 1e6),
    seconds: +seconds.toFixed(1),
    'CPU seconds': +(after.cpu - before.cpu).toFixed(1),
    'peak MB before': Math.round(before.peakMB),
    'peak MB after': Math.round(after.peakMB),
  };
}

process.env.MINIFLARE_WORKERD_V8_FLAGS = `--max-old-space-size=${HEAP_MB}`;
const results = [];
for (const count of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [70_000, 700_000]) {
  const state = mkdtempSync(join(tmpdir(), 'quiddity-'));
  try {
    await seed(state, count);
    results.push(await withReviews({ state }, measure));
  } finally {
    rmSync(state, { recursive: true, force: true });
  }
}
console.table(results);
