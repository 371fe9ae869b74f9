/**
 * How often the two tiers agree, and what batching gains.
 * Usage: node bench/gpu.ts QUESTIONS.txt [--state DIR] [--count N] [--clients N] [--threads N]
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { serve } from '@hono/node-server';
import { askServer } from '../cli/client.ts';
import { ROOT } from '../cli/paths.ts';
import { withServer } from '../cli/server/server.ts';
import type { Reply } from '../core/reply.ts';

const ROUNDS = 5;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    state: { type: 'string', default: '.quiddity' },
    count: { type: 'string', default: '300' },
    clients: { type: 'string', default: '32' },
    threads: { type: 'string', default: '1' },
  },
});
const { state, threads } = values;
const questions = readFileSync(positionals[0]!, 'utf8')
  .split('\n')
  .filter(Boolean)
  .slice(0, Number(values.count));

async function startServer(maxBatch: number): Promise<string> {
  const args = ['gpu-server', '--port', '0', '--threads', threads, '--max-batch', `${maxBatch}`];
  const child = spawn(process.execPath, [join(ROOT, 'cli/main.ts'), ...args], {
    env: { ...process.env, GPU_TOKEN: '' },
  });
  process.on('exit', () => child.kill());
  const line = String(await once(child.stdout, 'data'));
  console.log(line.split('. Ctrl')[0]);
  return /http:[^,]+/.exec(line)![0];
}

const [unbatched, batched] = [await startServer(1), await startServer(32)];

type Call = { path: string; body: string };
const calls: Call[][] = [];
const send = (url: string, { path, body }: Call) => fetch(`${url}${path}`, { method: 'POST', body });

// Each question's calls are recorded on their way from the Worker, to be replayed without it.
const recorder = serve({
  hostname: '127.0.0.1',
  port: 0,
  async fetch(request) {
    const call = { path: new URL(request.url).pathname, body: await request.text() };
    if (call.path.includes('encoder')) calls.push([]);
    if (!call.path.includes('bundle')) calls.at(-1)!.push(call);
    return new Response(await (await send(batched, call)).text());
  },
});
await once(recorder, 'listening');
const GPU_URL = `http://127.0.0.1:${(recorder.address() as AddressInfo).port}`;

async function repliesWith(variables: Record<string, unknown>): Promise<Reply[]> {
  return withServer({ state, variables }, async ({ url }) => {
    const replies = [];
    for (const question of questions)
      replies.push((await askServer(url, { question, execute: false })) as Reply);
    return replies;
  });
}

const [edge, moved] = [
  await repliesWith({}),
  await repliesWith({ GPU_URL, EDGE_MAX_IN_FLIGHT: 0, GPU_DEADLINE_MS: 60_000 }),
];
const agreement = (counts: (reply: Reply) => boolean): string => {
  const pairs = edge.flatMap((reply, at) => (counts(reply) ? [[reply, moved[at]!] as const] : []));
  const same = pairs.filter(([here, there]) => there.model.tier === 'gpu' && here.sparql === there.sparql);
  return `${same.length} of ${pairs.length}`;
};
console.log(
  `the same query: ${agreement(() => true)}, and ${agreement(({ status }) => status !== 'unsure')} where the edge is sure`,
);

async function questionsPerSecond(url: string, work: Call[][]): Promise<number> {
  const [queue, start] = [work.values(), performance.now()];
  async function client(): Promise<void> {
    for (const question of queue) for (const call of question) await (await send(url, call)).arrayBuffer();
  }
  await Promise.all(Array.from({ length: Number(values.clients) }, client));
  return (1000 * work.length) / (performance.now() - start);
}

const median = (figures: number[]): number => figures.toSorted((a, b) => a - b)[figures.length >> 1]!;

for (const [name, work] of Object.entries({
  encoder: calls.map((each) => each.slice(0, 1)),
  'all five models': calls,
})) {
  // The two take turns, so that a busy moment slows both alike.
  const rounds: [number, number][] = [];
  for (let round = 0; round < ROUNDS; round++)
    rounds.push([await questionsPerSecond(unbatched, work), await questionsPerSecond(batched, work)]);
  const [alone, together] = [0, 1].map((at) => median(rounds.map((round) => round[at]!)).toFixed(0));
  const gain = median(rounds.map(([alone, together]) => together / alone)).toFixed(2);
  console.log(`${name}: ${alone} questions a second unbatched, ${together} batched (× ${gain})`);
}
const stats = await fetch(`${batched}${calls[0]![0]!.path.replace(/infer$/, 'stats')}`);
console.log(await stats.text());
process.exit();
