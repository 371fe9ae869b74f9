import { InputError } from '../core/errors.ts';
import type { AskRequest, Problem, Reply } from '../core/reply.ts';

export const isProblem = (body: Reply | Problem): body is Problem => 'detail' in body;

export async function askServer(url: string, request: AskRequest): Promise<Reply | Problem> {
  try {
    const response = await fetch(new URL('/api/ask', url), {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(request),
    });
    const body = (await response.json()) as Reply | Problem;
    if (!('detail' in body || 'rows' in body)) throw new Error('it is not a Quiddity server');
    return body;
  } catch (error) {
    const { message } = ((error as Error).cause ?? error) as Error;
    throw new InputError(`No answer from ${url}: ${message}`, { cause: error });
  }
}

/** For a command that may be run again. Throws an InputError for any reply but success. */
export async function callServer(url: URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch((cause: unknown) => {
    throw new InputError(`The server at ${url.origin} has stopped. Run this again to go on.`, { cause });
  });
  if (!response.ok) throw new InputError(((await response.json()) as Problem).detail);
  return response;
}
