/** The graph, or Wikidata's API, gave no usable reply. This is never the same as having no results. */
export class GraphError extends Error {
  readonly status: 502 | 503 | 504;
  /** In seconds. */
  readonly retryAfter?: number;
  /** The reading that was to be run. */
  sparql?: string;

  constructor(status: GraphError['status'], message: string, retryAfter?: number) {
    super(message);
    this.status = status;
    this.retryAfter = retryAfter;
  }
}

/** For `catch`: any other error is a fault of ours, and is thrown again. */
export function asGraphError(error: unknown): GraphError {
  if (error instanceof GraphError) return error;
  throw error;
}
