/** Times /api/ask against one encoder pass. Usage: node bench/ask.ts QUESTIONS.txt [--state DIR] [--count N] */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { RELEASED_BUNDLE } from '../cli/paths.ts';
import { withServer } from '../cli/server/server.ts';
import { encoderInput, readQuestion, wordPieces } from '../core/model/input.ts';
import type { Health } from '../core/reply.ts';

const WARM_UP = 100;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    state: { type: 'string', default: '.quiddity' },
    models: { type: 'string', default: RELEASED_BUNDLE },
    count: { type: 'string', default: '500' },
  },
});
const { state, models } = values;
const questions = readFileSync(positionals[0]!, 'utf8')
  .split('\n')
  .filter(Boolean)
  .slice(0, WARM_UP + Number(values.count));
const pieces = wordPieces(JSON.parse(readFileSync(join(models, 'tokenizer.json'), 'utf8')));

const times = new Map<string, number[]>();
const record = (name: string, time: number): void => void times.set(name, [...(times.get(name) ?? []), time]);
const quantile = (name: string, share: number): number => {
  const sorted = times.get(name)!.toSorted((a, b) => a - b);
  return sorted[Math.floor(share * (sorted.length - 1))]!;
};

async function timed(name: string, url: string, body: object): Promise<Response> {
  const start = performance.now();
  const response = await fetch(`${url}/api/ask`, { method: 'POST', body: JSON.stringify(body) });
  await response.arrayBuffer();
  record(name, performance.now() - start);
  return response;
}

for (const question of questions.slice(0, 5)) {
  await withServer({ state, models }, ({ url }) => timed('cold start', url, { question, execute: false }));
}
const coldStart = quantile('cold start', 0.5);

await withServer({ state, models, entry: 'bench/floor-worker.ts' }, (floor) =>
  withServer({ state, models }, async ({ url, loadGraph }) => {
    await loadGraph();
    // The measurements take turns, so that a busy moment slows all of them alike.
    for (const [at, question] of questions.entries()) {
      if (at === WARM_UP) times.clear();
      const input = encoderInput(readQuestion(question), pieces);
      await timed('empty request', floor.url, { passes: 0, input });
      await timed('encoder request', floor.url, { passes: 1, input });
      const { headers } = await timed('question', url, { question, execute: false });
      for (const [, stage, time] of headers.get('server-timing')!.matchAll(/(\w+);dur=([\d.]+)/g))
        record(`  ${stage}`, Number(time));
      await timed('question and answer', url, { question, execute: true });
    }
    const health = (await (await fetch(`${url}/api/health`)).json()) as Health;
    console.log(`wasm heap: ${(health.model!.heapBytes / 2 ** 20).toFixed(1)} MiB`);
  }),
);

for (const [name, all] of times) {
  const figures = [
    all.reduce((sum, time) => sum + time) / all.length,
    quantile(name, 0.5),
    quantile(name, 0.95),
  ];
  const [mean, p50, p95] = figures.map((time) => time.toFixed(1).padStart(6));
  console.log(`${name.padEnd(20)} mean ${mean}  p50 ${p50}  p95 ${p95} ms`);
}
const [empty, encoder, whole] = ['empty request', 'encoder request', 'question'].map((name) =>
  quantile(name, 0.5),
) as [number, number, number];
console.log(`cold start to the first reply: ${coldStart.toFixed(0)} ms`);
console.log(`question ÷ encoder request: ${(whole / encoder).toFixed(2)}`);
console.log(`question ÷ encoder pass without its request: ${(whole / (encoder - empty)).toFixed(2)}`);
