/** As long as a circuit breaker rests. */
const RETRY_SECONDS = 30;

/** A tier could not run the models. The other may still; if neither can, the reply is 503. */
export class TierError extends Error {
  /** In seconds. */
  readonly retryAfter: number;

  constructor(message: string, options: ErrorOptions & { retryAfter?: number } = {}) {
    super(message, options);
    this.retryAfter = options.retryAfter ?? RETRY_SECONDS;
  }
}
