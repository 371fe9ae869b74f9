/** What accounts cost those who only ask: `node bench/accounts/overhead.ts [OTHER_WORKERS...]`, on Linux. */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { convertV4MiniflareOptions, Miniflare } from 'miniflare';
import { askServer } from '../../cli/client.ts';
import { build } from '../../cli/server/build.ts';
import { scriptOf } from '../../cli/server/config.ts';
import { startServer } from '../../cli/server/server.ts';
import type { Server } from '../../cli/server/server.ts';

const OWN = ['ask-only', 'lazy', 'eager'].map((name) => `bench/accounts/workers/${name}.ts`);
const ENTRIES = process.argv.length > 2 ? process.argv.slice(2) : OWN;
const STARTS = 20;
const QUESTIONS = 200;

/** The median for each subject. They take turns, so that a busy moment slows all alike. */
async function medians<Subject>(
  subjects: Subject[],
  rounds: number,
  measure: (subject: Subject) => Promise<number>,
): Promise<number[]> {
  const figures = subjects.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, subject] of subjects.entries()) figures[index]!.push(await measure(subject));
  }
  return figures.map((all) => Number(all.sort((a, b) => a - b)[rounds >> 1]!.toFixed(1)));
}

/** The CPU time that workerd takes to start with the script. By the clock, noise hides the difference. */
async function startScript(worker: string): Promise<number> {
  const miniflare = new Miniflare(convertV4MiniflareOptions({ ...scriptOf(worker), cf: false }));
  await miniflare.ready;
  const workerd = readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8').trim();
  const nanoseconds = parseInt(readFileSync(`/proc/${workerd}/schedstat`, 'utf8'));
  await miniflare.dispose();
  return nanoseconds / 1e6;
}

async function ask({ url }: Server): Promise<number> {
  const start = performance.now();
  await askServer(url, { question: 'Who wrote Hamlet?', execute: false });
  return performance.now() - start;
}

const state = mkdtempSync(join(tmpdir(), 'quiddity-'));
const servers: Server[] = [];
try {
  const workers: string[] = [];
  for (const entry of ENTRIES) workers.push((await build(entry)).worker);
  const starts = await medians(workers, STARTS, startScript);
  for (const entry of ENTRIES) servers.push(await startServer({ state, entry }));
  const answers = await medians(servers, QUESTIONS, ask);
  console.table(
    ENTRIES.map((entry, index) => ({ entry, 'start, CPU ms': starts[index], 'answer, ms': answers[index] })),
  );
} finally {
  await Promise.all(servers.map((server) => server.close()));
  rmSync(state, { recursive: true });
}
