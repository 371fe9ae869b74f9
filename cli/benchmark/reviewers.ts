/** Simulated reviewers, signed in as on a deployment, over a connection that drops requests and replies. */
import { createHmac, randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { seededRandom } from '../../core/dataset/random.ts';
import { InputError } from '../../core/errors.ts';
import type { NextReply, QueueFilter, Task } from '../../core/review/api.ts';
import { Samples } from './figures.ts';
import type { D1 } from './review-database.ts';

const DROPPED = 0.1;
const DISSENTING = 0.15;
const NAMES = { next: 'The next case', reviews: 'A submission', sources: 'A trivial signed-in read' };

export const DEPLOYMENT = {
  variables: {
    AUTH_SECRET: 'only-for-the-benchmark-0123456789-abcdef',
    FIRST_ADMIN: 'github:1',
    GITHUB_CLIENT_ID: 'none',
    GITHUB_CLIENT_SECRET: 'none',
    CONTACT: 'operator@example.org',
  },
  outbound: async () => Response.error(),
};

export async function signIn(DB: D1, ids: string[]): Promise<void> {
  const statements = [
    `INSERT INTO users (id, name, trusted, agreed_at, identity) SELECT value, value, 1, 0, 'github:' || value`,
    `INSERT INTO logins (id, name, email, email_verified, created_at, updated_at) SELECT value, value, value, 0, 0, 0`,
    `INSERT INTO provider_accounts (id, login_id, provider_id, account_id, created_at, updated_at) SELECT value, value, 'github', value, 0, 0`,
    `INSERT INTO sessions (id, login_id, token, expires_at, created_at, updated_at) SELECT value, value, value, 4e12, 0, 0`,
  ];
  await DB.batch(statements.map((each) => DB.prepare(`${each} FROM json_each(?)`).bind(JSON.stringify(ids))));
}

/** `thinkMs` is a reviewer's mean time for a case. */
export function simulatedCrowd(url: string, thinkMs: number) {
  const random = seededRandom(1);
  const crowd = { times: new Samples(), acknowledged: new Set<string>(), drops: 0, review };

  /** A dropped request is cut off at any moment, before or after its write, and sent again. */
  async function call(cookie: string, route: keyof typeof NAMES, body?: object): Promise<string> {
    async function send(signal?: AbortSignal): Promise<string> {
      const response = await fetch(`${url}/api/review/${route}`, {
        method: body ? 'POST' : 'GET',
        headers: { cookie },
        body: JSON.stringify(body),
        signal,
      });
      const text = await response.text();
      if (!response.ok) throw new InputError(`${route} answered with status ${response.status}: ${text}`);
      return text;
    }
    for (; body && random() < DROPPED; crowd.drops++)
      await send(AbortSignal.timeout(Math.floor(20 * random()))).catch(() => {});
    return crowd.times.time(NAMES[route], send);
  }

  /** Keeps one case prefetched, as the page does. Every fifth reviewer filters the queue. */
  async function review(id: string, at: number, until: number): Promise<void> {
    const signature = createHmac('sha256', DEPLOYMENT.variables.AUTH_SECRET).update(id).digest('base64');
    const cookie = `__Host-quiddity-session=${id}.${encodeURIComponent(signature)}`;
    const filter: QueueFilter = at % 5 === 0 ? { source: 'set-1', shape: 'chain' } : {};
    const think = (): Promise<void> => setTimeout(2 * thinkMs * random());
    const held: Task[] = [];
    await think();
    while (Date.now() < until) {
      const request = { filter, count: 2 - held.length, holding: held.map((task) => task.id) };
      held.push(...(JSON.parse(await call(cookie, 'next', request)) as NextReply).tasks);
      await think();
      const { id: caseId, annotation } = held.shift()!;
      if (random() < DISSENTING) annotation.template = annotation.template.replace('P19', `P${100 + at}`);
      const key = randomUUID();
      await call(cookie, 'reviews', { key, caseId, verdict: 'accept', annotation });
      crowd.acknowledged.add(key);
      if (random() < 0.2) await call(cookie, 'sources');
    }
  }
  return crowd;
}
