/** How commands call a server, their own or the one that `--url` names. */
import { setTimeout } from 'node:timers/promises';
import { Quiddity, QuiddityError } from '../client/index.ts';
import { InputError } from '../core/errors.ts';
import type { AskRequest, Problem, Reply } from '../core/reply.ts';
import { printable } from './progress.ts';

const MAX_WAITS = 3;
const MAX_WAIT_SECONDS = 120;

export const isProblem = (body: Reply | Problem): body is Problem => 'detail' in body;

/** The key comes from the environment, to stay out of the process list and the shell's history. */
function clientOf(server: URL): Quiddity {
  const key = process.env.QUIDDITY_KEY?.trim();
  if (key && !/^[\w-]+$/.test(key)) throw new InputError('QUIDDITY_KEY does not hold an API key.');
  try {
    return new Quiddity(server, { key });
  } catch (cause) {
    throw new InputError('QUIDDITY_KEY is sent only over https.', { cause });
  }
}

/** Gives the result or the server's problem. It waits out replies of the `passing` statuses that say for how long. */
async function attempt<Result>(
  server: URL,
  passing: number[],
  call: (client: Quiddity) => Promise<Result>,
): Promise<Result | Problem> {
  const client = clientOf(server);
  for (let waits = 0; ; waits++) {
    try {
      return await call(client);
    } catch (error) {
      if (!(error instanceof QuiddityError)) {
        const { message } = ((error as Error).cause ?? error) as Error;
        throw new InputError(`No answer from ${server.origin}: ${message}.`, { cause: error });
      }
      const { problem, retryAfter = Infinity } = error;
      if (!passing.includes(problem.status) || waits === MAX_WAITS || retryAfter > MAX_WAIT_SECONDS) {
        if (error.isForeign) throw new InputError(problem.detail);
        return problem;
      }
      console.error(`Waiting ${retryAfter} s for the rate limit of ${server.origin}…`);
      await setTimeout(1000 * retryAfter);
    }
  }
}

/** For a command that may be run again. Throws an InputError for any reply but success. */
export async function callServer(url: URL, init?: RequestInit): Promise<Response> {
  const result = await attempt(url, [429], (client) => client.request(url.pathname + url.search, init));
  if (result instanceof Response) return result;
  const advice = `Set QUIDDITY_KEY to a key for datasets, from ${url.origin}/review/curate#keys`;
  throw new InputError(
    result.status === 401 && !process.env.QUIDDITY_KEY ? advice : printable(result.detail),
  );
}

/** If `isPatient`, it also waits for a server that is busy, or is pausing for Wikidata's budget. */
export const askServer = (
  server: string,
  { question, ...options }: AskRequest,
  { isPatient = false } = {},
): Promise<Reply | Problem> =>
  attempt(new URL(server), isPatient ? [429, 503] : [429], (client) => client.ask(question, options));
