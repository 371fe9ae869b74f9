/** One HTTP request with a deadline. Both sides are plain data, so that they can pass through a Durable Object. */
import { GraphError } from './error.ts';

const MAX_BODY_CHARACTERS = 12_000_000;
const MAX_RETRY_SECONDS = 24 * 60 * 60;
const MAX_QUOTED = 200;

export interface Outgoing {
  url: string;
  headers: Record<string, string>;
  /** Either makes it a POST. */
  form?: Record<string, string>;
  json?: object;
  redirect?: 'manual';
  deadlineMs: number;
}

/** `fault` ends a sentence about the service, as in "cannot be reached". `retryAfter` is in seconds. */
export type Incoming = { retryAfter?: number } & (
  { status: number; body: string } | { status: GraphError['status']; fault: string }
);

export type Send = (request: Outgoing) => Promise<Incoming>;

export const TOO_SLOW: Incoming = { status: 504, fault: 'took too long to answer' };

/** `Retry-After` holds seconds or a date. */
export function secondsToWait(header: string | null, now: number): number | undefined {
  const seconds = /^\d+$/.test(header ?? '') ? Number(header) : (Date.parse(header ?? '') - now) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.min(Math.max(1, Math.ceil(seconds)), MAX_RETRY_SECONDS);
}

export async function exchange(
  { url, headers, form, json, redirect, deadlineMs }: Outgoing,
  fetcher: { fetch(url: string, init: RequestInit): Promise<Response> } = globalThis,
): Promise<Incoming> {
  const signal = AbortSignal.timeout(deadlineMs);
  let response: Response | undefined;
  try {
    const sent = json
      ? new Blob([JSON.stringify(json)], { type: 'application/json' })
      : form && new URLSearchParams(form);
    const post = sent && { method: 'POST', body: sent };
    response = await fetcher.fetch(url, { headers, redirect, signal, ...post });
    let body = '';
    for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
      body += text;
      if (body.length > MAX_BODY_CHARACTERS) return { status: 502, fault: 'sent too large a reply' };
    }
    const retryAfter = secondsToWait(response.headers.get('retry-after'), Date.now());
    return { status: response.status, body, retryAfter };
  } catch {
    if (signal.aborted) return TOO_SLOW;
    return response
      ? { status: 502, fault: 'cut its reply short' }
      : { status: 503, fault: 'cannot be reached' };
  }
}

/** Blazegraph reports a time-out as a 500 or in the middle of a 200, and QLever as a 429 with its own JSON. */
export const isQueryTimeout = (status: number, body: string): boolean =>
  status === 504 ||
  body.includes('java.util.concurrent.TimeoutException') ||
  (status === 429 && /"exception"\s*:/.test(body));

function faultOf(status: number, body: string): [GraphError['status'], string] {
  if (isQueryTimeout(status, body)) return [504, 'took too long to answer'];
  if (status === 429) return [503, 'is limiting this server’s requests (status 429)'];
  const isPage = /^\s*</.test(body);
  if (status === 200)
    return [502, isPage ? 'sent a web page in place of results' : 'sent a broken or cut-off reply'];
  const quoted = isPage
    ? ''
    : body
        .slice(0, MAX_QUOTED)
        .replace(/\s+/g, ' ')
        .replace(/[. ]+$/, '');
  return [status === 503 ? 503 : 502, `answered with status ${status}${quoted && `: ${quoted}`}`];
}

/** The JSON of a whole 200. All else is an error that names `service` and the cause. */
export function jsonOf(service: string, reply: Incoming): unknown {
  if ('fault' in reply) throw new GraphError(reply.status, `${service} ${reply.fault}.`, reply.retryAfter);
  try {
    if (reply.status === 200) return JSON.parse(reply.body);
  } catch {
    // What is wrong with the body is told below.
  }
  const [status, fault] = faultOf(reply.status, reply.body);
  throw new GraphError(status, `${service} ${fault}.`, reply.retryAfter);
}
