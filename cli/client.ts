/** How commands call a server, their own or the one that `--url` names. */
import { setTimeout } from 'node:timers/promises';
import { InputError } from '../core/errors.ts';
import type { AskRequest, Problem, Reply } from '../core/reply.ts';
import { printable } from './progress.ts';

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

const noAnswer = ({ origin }: URL, reason: string): InputError =>
  new InputError(`No answer from ${origin}: ${reason}.`);

interface Call {
  method?: string;
  body?: string;
  headers?: Record<string, string>;
}

/** Waits out the server's rate limit and, if `isPatient`, its pause for Wikidata's. */
async function send(url: URL, call: Call, isPatient = false): Promise<Response> {
  const headers = { ...call.headers, ...keyHeader(url) };
  for (let waits = 0; ; waits++) {
    const response = await fetch(url, { ...call, headers }).catch((error: Error) => {
      throw noAnswer(url, ((error.cause ?? error) as Error).message);
    });
    const isLimit = response.status === 429 || (isPatient && response.status === 503);
    const seconds = isLimit ? parseInt(response.headers.get('retry-after') ?? '') : NaN;
    if (waits === MAX_WAITS || !(seconds <= MAX_WAIT_SECONDS)) return response;
    await response.body?.cancel();
    console.error(`Waiting ${seconds} s for the rate limit of ${url.origin}…`);
    await setTimeout(1000 * seconds);
  }
}

async function bodyOf(url: URL, response: Response): Promise<Reply | Problem> {
  const body = Object(await response.json().catch(() => ({}))) as Reply | Problem;
  if ('detail' in body || 'rows' in body) return body;
  throw noAnswer(url, `it is not a Quiddity server (status ${response.status})`);
}

/** For a command that may be run again. Throws an InputError for any reply but success. */
export async function callServer(url: URL, call: Call = {}): Promise<Response> {
  const response = await send(url, call);
  if (response.ok) return response;
  const { detail } = (await bodyOf(url, response)) as Problem;
  const advice = `Set QUIDDITY_KEY to a key for datasets, from ${url.origin}/review/curate#keys`;
  throw new InputError(response.status === 401 && !process.env.QUIDDITY_KEY ? advice : printable(detail));
}

export async function askServer(
  server: string,
  request: AskRequest,
  { isPatient = false } = {},
): Promise<Reply | Problem> {
  const url = new URL('/api/ask', server);
  const headers = { 'content-type': 'application/json' };
  return bodyOf(url, await send(url, { method: 'POST', headers, body: JSON.stringify(request) }, isPatient));
}
