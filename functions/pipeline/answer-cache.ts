/** Recent replies: in the isolate and, in a deployment, in the data centre's cache, which its isolates share. */
import { sha256 } from 'hono/utils/crypto';
import type { Reply } from '../../core/reply.ts';
import { isLocal } from '../accounts/mode.ts';
import type { Bindings } from '../env.ts';
import { logFault } from '../public/log.ts';

/** Nothing is purged, so this bounds how long a reply outlives the model, the lexicon or the facts behind it. */
export const FRESH_MS = 45_000;
const MAX_CHARACTERS = 2_000_000;
const UNTIL_HEADER = 'x-fresh-until';

export interface AnswerCache {
  read(key: string): Promise<Reply | undefined>;
  write(key: string, reply: Reply): void;
}

/** As text, whose size is known and which no caller can change. */
interface Kept {
  json: string;
  until: number;
}

/** Oldest first. */
const recent = new Map<string, Kept>();
let characters = 0;

function forget(key: string): void {
  characters -= recent.get(key)?.json.length ?? 0;
  recent.delete(key);
}

function keep(key: string, kept: Kept): void {
  forget(key);
  recent.set(key, kept);
  characters += kept.json.length;
  for (const [oldest, { until }] of recent) {
    if (characters <= MAX_CHARACTERS && until > Date.now()) break;
    forget(oldest);
  }
}

// A named cache, since a visitor's request can reach what the default one holds.
const sharedCache = () => caches.open('answers');
const addressOf = async (origin: string, key: string): Promise<string> => `${origin}/${await sha256(key)}`;

async function readShared(origin: string, key: string): Promise<Kept | undefined> {
  const response = await (await sharedCache()).match(await addressOf(origin, key));
  if (!response) return undefined;
  const kept = { json: await response.text(), until: Number(response.headers.get(UNTIL_HEADER)) };
  keep(key, kept);
  return kept;
}

async function writeShared(origin: string, key: string, { json, until }: Kept): Promise<void> {
  const headers = { 'cache-control': `max-age=${FRESH_MS / 1000}`, [UNTIL_HEADER]: `${until}` };
  await (await sharedCache()).put(await addressOf(origin, key), new Response(json, { headers }));
}

/** A broken cache only makes questions slower. */
const withoutCache = (error: unknown): undefined => void logFault('The answer cache failed.', error);

/** For one request. A local server has one isolate, and a new one for each model and each graph. */
export function answerCacheOf(
  env: Bindings,
  url: string,
  context: Pick<ExecutionContext, 'waitUntil'>,
): AnswerCache | undefined {
  if (`${env.ANSWER_CACHE}` === 'false') return undefined;
  const origin = isLocal(env) ? undefined : new URL(url).origin;
  // Counted from before the work, which may itself take a while.
  const until = Date.now() + FRESH_MS;
  const fresh = (kept?: Kept) => (kept && kept.until > Date.now() ? kept : undefined);
  return {
    async read(key) {
      const kept =
        fresh(recent.get(key)) ?? (origin && fresh(await readShared(origin, key).catch(withoutCache)));
      return kept ? (JSON.parse(kept.json) as Reply) : undefined;
    },
    write(key, reply) {
      const kept = { json: JSON.stringify(reply), until };
      keep(key, kept);
      if (origin) context.waitUntil(writeShared(origin, key, kept).catch(withoutCache));
    },
  };
}
