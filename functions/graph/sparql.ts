import type { Solution } from '../../core/answer/cells.ts';
import type { GraphKind } from '../../core/reply.ts';
import type { Bindings } from '../env.ts';

const DEADLINE_MS = 60_000;

export interface Results {
  boolean?: boolean;
  solutions: Solution[];
}

export interface Graph {
  kind: GraphKind;
  query(sparql: string, deadlineMs?: number): Promise<Results>;
}

/** The graph gave no usable reply. This is never the same as having no results. */
export class GraphError extends Error {
  readonly status: 502 | 503 | 504;
  /** The reading that was to be run. */
  sparql?: string;

  constructor(status: GraphError['status'], message: string, cause?: unknown) {
    super(message, { cause });
    this.status = status;
  }
}

async function resultsOf(response: Response): Promise<Results> {
  if (!response.ok) {
    const status = response.status === 503 || response.status === 504 ? response.status : 502;
    throw new GraphError(
      status,
      `The graph answered with status ${response.status}: ${(await response.text()).slice(0, 200)}`,
    );
  }
  const body = await response.json<{ boolean?: unknown; results?: { bindings?: Solution[] } } | null>();
  if (typeof body?.boolean === 'boolean') return { boolean: body.boolean, solutions: [] };
  if (Array.isArray(body?.results?.bindings)) return { solutions: body.results.bindings };
  throw new SyntaxError('no results');
}

/** A client of the SPARQL 1.1 protocol. */
export function graphOf({ GRAPH, GRAPH_KIND, SPARQL_URL }: Bindings): Graph {
  return {
    kind: GRAPH_KIND,
    async query(sparql, deadlineMs = DEADLINE_MS) {
      try {
        const response = await (GRAPH ?? globalThis).fetch(SPARQL_URL, {
          method: 'POST',
          headers: { accept: 'application/sparql-results+json' },
          body: new URLSearchParams({ query: sparql }),
          signal: AbortSignal.timeout(deadlineMs),
        });
        return await resultsOf(response);
      } catch (cause) {
        if (cause instanceof GraphError) throw cause;
        if (cause instanceof SyntaxError)
          throw new GraphError(502, 'The graph did not answer with SPARQL results.', cause);
        if ((cause as Error).name === 'TimeoutError')
          throw new GraphError(504, 'The graph took too long to answer.', cause);
        throw new GraphError(503, 'The graph cannot be reached.', cause);
      }
    },
  };
}
