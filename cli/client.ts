/** How commands call a server, their own or the one that `--url` names. */
import { setTimeout } from 'node:timers/promises';
import { InputError } from '../core/errors.ts';
import type { AskRequest, Problem, Reply } from '../core/reply.ts';

const LOOPBACK = ['127.0.0.1', 'localhost', '[::1]'];
const MAX_WAITS = 3;
const MAX_WAIT_SECONDS = 120;

export const isProblem = (body: Reply | Problem): body is Problem => 'detail' in body;

/** From the environment, to stay out of the process list and the shell's history. */
function keyHeader({ protocol, hostname }: URL): Record<string, string> {
  const key = process.env.QUIDDITY_KEY?.trim();
  if (!key) return {};
  if (!/^[\w-]+$/.test(key)) throw new InputError('QUIDDITY_KEY does not hold an API key.');
  if (protocol !== 'https:' && !LOOPBACK.includes(hostname))
    throw new InputError('QUIDDITY_KEY is sent only over https.');
  return { authorization: `Bearer ${key}` };
}

function noAnswer({ origin }: URL, error: unknown): InputError {
  const { message } = ((error as Error).cause ?? error) as Error;
  return new InputError(`No answer from ${origin}: ${message}`, { cause: error });
}

/** A GET, or a POST if there is a body. It waits out the server's rate limit. */
export async function send(url: URL, body?: unknown): Promise<Response> {
  const init: RequestInit = {
    method: body === undefined ? 'GET' : 'POST',
    headers: { 'content-type': 'application/json', ...keyHeader(url) },
    body: JSON.stringify(body),
  };
  for (let waits = 0; ; waits++) {
    const response = await fetch(url, init).catch((error: unknown) => Promise.reject(noAnswer(url, error)));
    const seconds = response.status === 429 ? parseInt(response.headers.get('retry-after') ?? '') : NaN;
    if (waits === MAX_WAITS || !(seconds <= MAX_WAIT_SECONDS)) return response;
    await response.body?.cancel();
    console.error(`Waiting ${seconds} s for the rate limit of ${url.origin}…`);
    await setTimeout(1000 * seconds);
  }
}

const notQuiddity = (url: URL): InputError => noAnswer(url, new Error('it is not a Quiddity server'));

async function jsonOf(url: URL, response: Response): Promise<object> {
  const body: unknown = await response.json().catch(() => undefined);
  if (typeof body !== 'object' || body === null || !(response.ok || 'detail' in body)) throw notQuiddity(url);
  return body;
}

/** The reply's JSON. A problem is thrown. */
export async function callServer(url: URL, body?: unknown): Promise<unknown> {
  const response = await send(url, body);
  const reply = await jsonOf(url, response);
  if (response.ok) return reply;
  const lacksKey = response.status === 401 && !process.env.QUIDDITY_KEY;
  throw new InputError(
    lacksKey ? `Set QUIDDITY_KEY to a key for datasets, from ${url.origin}/review/curate#keys` : (reply as Problem).detail,
  );
}

export async function askServer(server: string, request: AskRequest): Promise<Reply | Problem> {
  const url = new URL('/api/ask', server);
  const body = await jsonOf(url, await send(url, request));
  if (!('detail' in body || 'rows' in body)) throw notQuiddity(url);
  return body as Reply | Problem;
}
