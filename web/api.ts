import type { Health, Problem, Reply } from '../core/reply.ts';

export interface Inquiry {
  question: string;
  pick?: string;
  pin?: string[];
}

export interface StageTime {
  stage: string;
  milliseconds: number;
}

export type Failure = Pick<Problem, 'title' | 'status' | 'detail' | 'sparql'>;
export type Outcome = { reply: Reply; times: StageTime[] } | { failure: Failure };

const UNREACHABLE: Failure = {
  title: 'Quiddity did not reply',
  status: 503,
  detail: 'Check your connection and that the server is running.',
};

export class RequestError extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(failure.detail);
    this.failure = failure;
  }
}

export const failureOf = (error: unknown): Failure =>
  error instanceof RequestError ? error.failure : UNREACHABLE;

interface RequestOptions {
  method?: string;
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

async function send(path: string, { body, headers, ...options }: RequestOptions): Promise<Response> {
  const response = await fetch(path, {
    method: body === undefined ? 'GET' : 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(body),
    ...options,
  }).catch(() => {
    throw new RequestError(UNREACHABLE);
  });
  if (!response.ok) throw new RequestError(await readFailure(response));
  return response;
}

/** A GET, or a POST if there is a body. */
export async function request<Result = void>(path: string, options: RequestOptions = {}): Promise<Result> {
  const text = await (await send(path, options)).text();
  return text ? JSON.parse(text) : (undefined as Result);
}

/** Never rejects: whatever goes wrong is a failure to show. */
export async function ask(inquiry: Inquiry, signal: AbortSignal): Promise<Outcome> {
  try {
    const response = await send('/api/ask', { body: inquiry, signal });
    return { reply: await response.json(), times: readStageTimes(response.headers) };
  } catch (error) {
    return { failure: failureOf(error) };
  }
}

export const fetchHealth = (): Promise<Health | null> => request<Health>('/api/health').catch(() => null);

async function readFailure(response: Response): Promise<Failure> {
  if (response.headers.get('content-type')?.startsWith('application/problem+json')) return response.json();
  const { status } = response;
  return { title: 'Something went wrong', status, detail: `The server replied with status ${status}.` };
}

function readStageTimes(headers: Headers): StageTime[] {
  const metrics = (headers.get('server-timing') ?? '').matchAll(/([\w-]+)[^,]*;\s*dur=([\d.]+)/g);
  return [...metrics].map(([, stage = '', duration]) => ({ stage, milliseconds: Number(duration) }));
}
