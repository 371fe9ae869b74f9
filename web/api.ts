import type { Health, Problem, Reply } from '../core/reply.ts';

export interface Inquiry {
  question: string;
  pick?: string;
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

/** Never rejects: whatever goes wrong is a failure to show. */
export async function ask(inquiry: Inquiry, signal: AbortSignal): Promise<Outcome> {
  try {
    const response = await fetch('/api/ask', {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(inquiry),
      signal,
    });
    if (!response.ok) return { failure: await readFailure(response) };
    return { reply: await response.json(), times: readStageTimes(response.headers) };
  } catch {
    return { failure: UNREACHABLE };
  }
}

export async function fetchHealth(): Promise<Health | null> {
  try {
    const response = await fetch('/api/health');
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}

async function readFailure(response: Response): Promise<Failure> {
  if (response.headers.get('content-type')?.startsWith('application/problem+json')) return response.json();
  const { status } = response;
  return { title: 'Something went wrong', status, detail: `The server replied with status ${status}.` };
}

function readStageTimes(headers: Headers): StageTime[] {
  const metrics = (headers.get('server-timing') ?? '').matchAll(/([\w-]+)[^,]*;\s*dur=([\d.]+)/g);
  return [...metrics].map(([, stage = '', duration]) => ({ stage, milliseconds: Number(duration) }));
}
