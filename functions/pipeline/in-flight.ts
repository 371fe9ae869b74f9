/** Identical work that is asked for at the same time is done once in an isolate. */

/** `waitUntil` holds work for 30 s after its request has gone, so older work may never finish. */
const MAX_AGE_MS = 25_000;

export function sharing<Result>() {
  const running = new Map<string, { started: number; result: Promise<Result> }>();
  return (key: string, work: () => Promise<Result>, keepAlive: (work: Promise<unknown>) => void) => {
    const earlier = running.get(key);
    if (earlier && Date.now() - earlier.started < MAX_AGE_MS) return earlier.result;
    const own = { started: Date.now(), result: work() };
    running.set(key, own);
    // Others wait on the result, so it must outlive a caller who leaves.
    keepAlive(Promise.allSettled([own.result]).then(() => running.get(key) === own && running.delete(key)));
    return own.result;
  };
}
