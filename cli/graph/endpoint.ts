/** The read-only half of the SPARQL 1.1 protocol, over a file of N-Triples held in memory. */
import { PreviewPool } from './preview-pool.ts';
import { QueryFailure, QueryRunner } from './query-runner.ts';
import type { RunnerLimits } from './query-runner.ts';

const DEADLINE_MS = 10_000;

export interface EmbeddedEndpoint {
  fetch(request: Request): Promise<Response>;
  /** Loads the graph now, rather than on the first query. */
  ready(): Promise<void>;
  close(): Promise<void>;
}

function queryParameter(parameters: URLSearchParams): string {
  if (parameters.has('update')) throw new QueryFailure(403, 'This graph is read-only.');
  const [query, ...others] = parameters.getAll('query');
  if (!query || others.length > 0) throw new QueryFailure(400, 'Give exactly one "query" parameter.');
  return query;
}

async function queryOf(request: Request): Promise<string> {
  if (request.method === 'GET') return queryParameter(new URL(request.url).searchParams);
  if (request.method !== 'POST') throw new QueryFailure(405, 'Use GET or POST.');
  switch (request.headers.get('content-type')?.split(';')[0]!.trim().toLowerCase()) {
    case 'application/sparql-query':
      return request.text();
    case 'application/x-www-form-urlencoded':
      return queryParameter(new URLSearchParams(await request.text()));
    default:
      throw new QueryFailure(415, 'Send a query as application/sparql-query or as a form.');
  }
}

export function embeddedEndpoint(
  triplesFile: string,
  { deadlineMs = DEADLINE_MS, patienceMs }: Partial<RunnerLimits> = {},
): EmbeddedEndpoint {
  const runner = new QueryRunner(triplesFile, { deadlineMs, patienceMs });
  const previews = new PreviewPool(triplesFile);
  return {
    async fetch(request) {
      try {
        const query = await queryOf(request);
        const previewer = new URL(request.url).searchParams.get('previewer');
        const results = await (previewer
          ? previews.run(query, previewer, request.signal)
          : runner.run(query, request.signal));
        return new Response(results, { headers: { 'content-type': 'application/sparql-results+json' } });
      } catch (error) {
        if (!(error instanceof QueryFailure)) throw error;
        const { message, status, retryAfter } = error;
        const headers = { allow: 'GET, POST', ...(retryAfter && { 'retry-after': `${retryAfter}` }) };
        return new Response(message, { status, headers });
      }
    },
    async ready() {
      await runner.ready();
    },
    async close() {
      await Promise.all([runner.close(), previews.close()]);
    },
  };
}
