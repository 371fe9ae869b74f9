/** A tier could not run the models. The other may still; if neither can, the reply is 503. */
export class TierError extends Error {
  /** In seconds: as long as a circuit breaker rests. */
  readonly retryAfter = 30;
}
