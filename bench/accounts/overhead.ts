/** What accounts cost those who only ask: `node bench/accounts/overhead.ts`. The Workers take turns. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { convertV4MiniflareOptions, Miniflare } from 'miniflare';
import { askServer } from '../../cli/client.ts';
import { RELEASED_BUNDLE } from '../../cli/paths.ts';
import { build } from '../../cli/server/build.ts';
import { scriptOf } from '../../cli/server/config.ts';
import { startServer } from '../../cli/server/server.ts';
import type { Server } from '../../cli/server/server.ts';

const ENTRIES = ['ask-only', 'lazy', 'eager'].map((name) => `bench/accounts/workers/${name}.ts`);
const STARTS = 20;
const QUESTIONS = 200;

/** Milliseconds for each subject, fastest first. */
async function inTurns<Subject>(
  subjects: Subject[],
  rounds: number,
  task: (subject: Subject) => Promise<unknown>,
): Promise<number[][]> {
  const times = subjects.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, subject] of subjects.entries()) {
      const start = performance.now();
      await task(subject);
      times[index]!.push(Number((performance.now() - start).toFixed(1)));
    }
  }
  return times.map((all) => all.sort((a, b) => a - b));
}

/** Starts workerd with nothing but the script, so that loading the models does not hide the difference. */
async function startScript(worker: string): Promise<void> {
  const miniflare = new Miniflare(convertV4MiniflareOptions({ ...scriptOf(worker), cf: false }));
  await miniflare.ready;
  await miniflare.dispose();
}

const state = mkdtempSync(join(tmpdir(), 'quiddity-'));
const servers: Server[] = [];
try {
  const workers: string[] = [];
  for (const entry of ENTRIES) workers.push((await build(RELEASED_BUNDLE, entry)).worker);
  const starts = await inTurns(workers, STARTS, startScript);
  for (const entry of ENTRIES) servers.push(await startServer({ state, entry }));
  const answers = await inTurns(servers, QUESTIONS, ({ url }) =>
    askServer(url, { question: 'Who wrote Hamlet?', execute: false }),
  );
  console.table(
    ENTRIES.map((entry, index) => ({
      entry,
      'fastest start, ms': starts[index]![0],
      'median start, ms': starts[index]![STARTS / 2],
      'median answer, ms': answers[index]![QUESTIONS / 2],
    })),
  );
} finally {
  await Promise.all(servers.map((server) => server.close()));
  rmSync(state, { recursive: true });
}
