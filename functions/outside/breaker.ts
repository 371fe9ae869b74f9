const FAILURES_TO_OPEN = 3;
const REST_MS = 30_000;
const MAX_REST_MS = 600_000;

/**
 * A circuit breaker for one isolate. It holds times and no promise, since a Worker may drop a request midway and
 * whatever waited on that request would wait for ever.
 */
export class Breaker {
  /** Why the last call failed, until one succeeds. */
  cause?: string;
  #failures = 0;
  #restsUntil = 0;

  isResting(now = Date.now()): boolean {
    return now < this.#restsUntil;
  }

  /** After a rest, one call is let through as a trial. */
  admits(now = Date.now()): boolean {
    if (this.isResting(now)) return false;
    if (this.#failures >= FAILURES_TO_OPEN) this.#restsUntil = now + REST_MS;
    return true;
  }

  succeeded(): void {
    this.cause = undefined;
    this.#failures = this.#restsUntil = 0;
  }

  /** `retryAfter` is the service's own wish, in seconds. */
  failed({ message, retryAfter }: { message: string; retryAfter?: number }, now = Date.now()): void {
    this.cause = message;
    const usual = ++this.#failures >= FAILURES_TO_OPEN ? REST_MS : 0;
    this.#restsUntil = now + (retryAfter ? Math.min(1000 * retryAfter, MAX_REST_MS) : usual);
  }
}
