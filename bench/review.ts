/**
 * Simulated reviewers on the Worker as it is deployed, over a connection that drops requests and replies.
 * Usage: node bench/review.ts [--reviewers 50] [--cases 100000] [--seconds 60] [--think 3]
 */
import { createHmac, randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { startServer } from '../cli/server/server.ts';
import { seededRandom } from '../core/dataset/random.ts';
import type { NextReply, QueueFilter, Task } from '../core/review/api.ts';
import { fillCases, openDatabase } from './review-database.ts';
import type { D1 } from './review-database.ts';

const SECRET = 'only-for-the-benchmark-0123456789-abcdef';
const DROPPED = 0.1;
const DISSENTING = 0.15;
const WARM_UP_MS = 5000;

const option = (value: string) => ({ type: 'string', default: value }) as const;
const { values } = parseArgs({
  options: { reviewers: option('50'), cases: option('100000'), seconds: option('60'), think: option('3') },
});
const ids = Array.from({ length: Number(values.reviewers) }, (_, at) => `simulated-${at}`);
const random = seededRandom(1);
const times = { next: [] as number[], reviews: [] as number[], sources: [] as number[] };
const acknowledged = new Set<string>();
let drops = 0;

async function signIn(DB: D1): Promise<void> {
  const statements = [
    `INSERT INTO users (id, name, trusted, agreed_at, identity) SELECT value, value, 1, 0, 'github:' || value`,
    `INSERT INTO logins (id, name, email, email_verified, created_at, updated_at) SELECT value, value, value, 0, 0, 0`,
    `INSERT INTO provider_accounts (id, login_id, provider_id, account_id, created_at, updated_at) SELECT value, value, 'github', value, 0, 0`,
    `INSERT INTO sessions (id, login_id, token, expires_at, created_at, updated_at) SELECT value, value, value, 4e12, 0, 0`,
  ];
  await DB.batch(statements.map((each) => DB.prepare(`${each} FROM json_each(?)`).bind(JSON.stringify(ids))));
}

/** A dropped request is cut off at any moment, before or after its write, and sent again. */
async function call(url: string, cookie: string, route: keyof typeof times, body?: object): Promise<string> {
  const send = async (signal?: AbortSignal): Promise<Response> =>
    fetch(`${url}/api/review/${route}`, {
      method: body ? 'POST' : 'GET',
      headers: { cookie },
      body: JSON.stringify(body),
      signal,
    });
  for (; body && random() < DROPPED; drops++) {
    await send(AbortSignal.timeout(Math.floor(20 * random())))
      .then((reply) => reply.text())
      .catch(() => {});
  }
  const start = performance.now();
  const response = await send();
  const text = await response.text();
  times[route].push(performance.now() - start);
  if (!response.ok) throw new Error(`${route}: ${response.status} ${text}`);
  return text;
}

/** Keeps one case prefetched, as the page does. Every fifth reviewer filters the queue. */
async function review(url: string, id: string, at: number, until: number): Promise<void> {
  const signature = createHmac('sha256', SECRET).update(id).digest('base64');
  const cookie = `__Host-quiddity-session=${id}.${encodeURIComponent(signature)}`;
  const filter: QueueFilter = at % 5 === 0 ? { source: 'set-1', shape: 'chain' } : {};
  const think = (): Promise<void> => setTimeout(2000 * Number(values.think) * random());
  const held: Task[] = [];
  await think();
  while (Date.now() < until) {
    const request = { filter, count: 2 - held.length, holding: held.map((task) => task.id) };
    held.push(...(JSON.parse(await call(url, cookie, 'next', request)) as NextReply).tasks);
    await think();
    const { id: caseId, annotation } = held.shift()!;
    if (random() < DISSENTING) annotation.template = annotation.template.replace('P19', `P${100 + at}`);
    const key = randomUUID();
    await call(url, cookie, 'reviews', { key, caseId, verdict: 'accept', annotation });
    acknowledged.add(key);
    if (random() < 0.2) await call(url, cookie, 'sources');
  }
}

async function faultsIn(DB: D1): Promise<Record<string, number>> {
  const { results } = await DB.prepare('SELECT key, case_id, answer FROM reviews ORDER BY id').all();
  const stored = results as { key: string; case_id: number; answer: string }[];
  const keys = new Set(stored.map(({ key }) => key));
  const quota = ([first, second]: typeof stored): number => (first!.answer === second?.answer ? 2 : 3);
  const count = async (rows: string): Promise<number> =>
    (await DB.prepare(`SELECT count(*) AS n FROM ${rows}`).first('n')) as number;
  return {
    lost: acknowledged.difference(keys).size,
    doubled: stored.length - acknowledged.intersection(keys).size,
    'reviewed beyond the quota': [...Map.groupBy(stored, (row) => row.case_id).values()].filter(
      (all) => all.length > quota(all),
    ).length,
    'leased beyond the quota': await count(
      `(SELECT 1 FROM leases JOIN cases ON id = case_id WHERE expires > 0 GROUP BY id
        HAVING count(*) > iif(state IN ('imported', 'predicted', 'reviewing'), coalesce(wanted, 2), 0))`,
    ),
    'left undecided': await count('cases WHERE stale_since IS NOT NULL'),
  };
}

async function withDatabase<Result>(state: string, work: (DB: D1) => Promise<Result>): Promise<Result> {
  const { DB, close } = await openDatabase(state);
  return work(DB).finally(close);
}

const state = mkdtempSync(join(tmpdir(), 'quiddity-bench-'));
try {
  await withDatabase(state, (DB) => fillCases(DB, Number(values.cases)).then(() => signIn(DB)));
  const variables = {
    AUTH_SECRET: SECRET,
    FIRST_ADMIN: 'github:1',
    GITHUB_CLIENT_ID: 'none',
    GITHUB_CLIENT_SECRET: 'none',
    CONTACT: 'operator@example.org',
  };
  const server = await startServer({
    state,
    deployment: { variables, outbound: async () => Response.error() },
  });
  const until = Date.now() + WARM_UP_MS + 1000 * Number(values.seconds);
  const warmedUp = setTimeout(WARM_UP_MS).then(() => Object.values(times).forEach((each) => each.splice(0)));
  await Promise.all([warmedUp, ...ids.map((id, at) => review(server.url, id, at, until))]).finally(
    server.close,
  );

  console.log(
    `${ids.length} simulated reviewers, ${values.cases} cases: ${acknowledged.size} reviews, ${drops} dropped requests`,
  );
  const names = { next: 'next case', reviews: 'submit', sources: 'a trivial signed-in read' };
  for (const [route, name] of Object.entries(names)) {
    const sorted = times[route as keyof typeof times].sort((a, b) => a - b);
    const at = (share: number): string => sorted[Math.floor(share * (sorted.length - 1))]!.toFixed(1);
    console.log(`${name}: p50 ${at(0.5)} ms, p95 ${at(0.95)} ms`);
  }
  const faults = await withDatabase(state, faultsIn);
  for (const [fault, count] of Object.entries(faults)) console.log(`${fault}: ${count}`);
  process.exitCode = Number(Object.values(faults).some(Boolean));
} finally {
  rmSync(state, { recursive: true, force: true });
}
