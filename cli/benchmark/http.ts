import { once } from 'node:events';
import { request } from 'node:http';
import type { IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { InputError } from '../../core/errors.ts';
import type { Health } from '../../core/reply.ts';

interface Answer {
  status: number;
  body: string;
  /** From `Server-Timing`. */
  stages: [name: string, time: number][];
}

/** A GET, or a POST of `body`. `fetch` would add its own time to every request, and so flatter each ratio. */
export async function send(url: string, body?: object, expected = [200]): Promise<Answer> {
  const sent = body instanceof Uint8Array ? body : JSON.stringify(body);
  const outgoing = request(url, { method: body ? 'POST' : 'GET' }).end(sent);
  const [response] = (await once(outgoing, 'response')) as [IncomingMessage];
  const reply = await text(response);
  if (!expected.includes(response.statusCode!))
    throw new InputError(`${url} answered with status ${response.statusCode}: ${reply}`);
  const stages = `${response.headers['server-timing']}`.matchAll(/(\w+);dur=([\d.]+)/g);
  return {
    status: response.statusCode!,
    body: reply,
    stages: [...stages].map(([, name, time]) => [name!, Number(time)]),
  };
}

/** A query that runs out of time is one more slow answer. */
export const ask = ({ url }: { url: string }, question: string, execute = false): Promise<Answer> =>
  send(`${url}/api/ask`, { question, execute }, execute ? [200, 504] : [200]);

export const modelOf = async ({ url }: { url: string }): Promise<NonNullable<Health['model']>> =>
  (JSON.parse((await send(`${url}/api/health`)).body) as Health).model!;
