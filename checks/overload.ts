/** Offers five times the questions that the server can answer. Usage: node checks/overload.ts [SECONDS] [GPU_URL] */
import { setTimeout } from 'node:timers/promises';
import { askServer, isProblem } from '../cli/client.ts';
import { table } from '../cli/progress.ts';
import { withServer } from '../cli/server/server.ts';
import { Quiddity } from '../client/index.ts';

const OVERLOAD = 5;
const [seconds = '5', GPU_URL = ''] = process.argv.slice(2);
const times = new Map<string, number[]>();
let count = 0;

/** `work` names its outcome. */
async function timed(phase: string, work: () => Promise<string>): Promise<void> {
  const start = performance.now();
  const name = `${phase}: ${await work()}`;
  times.set(name, [...(times.get(name) ?? []), performance.now() - start]);
}

await withServer({ state: '.quiddity', variables: { GPU_URL } }, async ({ url }) => {
  async function ask(): Promise<string> {
    // Each is new, so that no cache answers it.
    const reply = await askServer(url, {
      question: `Who won the World Cup in ${1000 + count++}?`,
      execute: false,
    });
    return isProblem(reply) ? `status ${reply.status}` : `answered (${reply.model.tier})`;
  }
  const health = async () => `health ${(await new Quiddity(url).health()).status}`;
  async function inTurn(phase: string): Promise<number> {
    const start = performance.now();
    for (let asked = 0; asked < 40; asked++) await timed(phase, ask);
    return 40_000 / (performance.now() - start);
  }

  await Promise.all([health(), inTurn('Warming')]);
  const capacity = await inTurn('Before');
  const [start, pending] = [performance.now(), [] as Promise<void>[]];
  const elapsed = (): number => (performance.now() - start) / 1000;
  for (let [asked, checked] = [0, 0]; elapsed() < Number(seconds); await setTimeout(2)) {
    for (; asked < OVERLOAD * capacity * elapsed(); asked++) pending.push(timed('Overloaded', ask));
    for (; checked < 4 * elapsed(); checked++) pending.push(timed('Overloaded', health));
  }
  await Promise.all(pending);
  const drained = elapsed() - Number(seconds);
  await inTurn('After');
  console.log(
    `It answers ${capacity.toFixed(0)} a second, and was clear ${drained.toFixed(1)} s after the load.`,
  );
});

const rows = [...times].map(([name, all]) => {
  const sorted = all.toSorted((a, b) => a - b);
  return [
    name,
    `${all.length}`,
    ...[0.5, 0.95].map((share) => sorted[Math.floor(share * all.length)]!.toFixed(0)),
  ];
});
console.log(table(['Outcome', 'Requests', 'p50 ms', 'p95 ms'], rows));
