/**
 * An isolate has one thread, and questions that all began at once would hold up every other request until the last
 * was done. So they begin in turn, each once the thread has been free, and past a limit they are turned away.
 */
import { TierError } from './tier-error.ts';

export const MAX_WAITING = 64;
const RETRY_SECONDS = 2;
/** `waitUntil` holds a turn for 30 s after its request has gone, so a line that has stood this long may never move. */
const STUCK_AFTER_MS = 25_000;

const newLine = () => ({ length: 0, end: Promise.resolve(), movedAt: Date.now() });
let line = newLine();

/** Without the one whose turn it is. */
export const questionsWaiting = (): number => Math.max(0, line.length - 1);

/** Resolves at once in an idle isolate. */
export async function takeTurn(context: Pick<ExecutionContext, 'waitUntil'>): Promise<void> {
  if (line.length === 0 || line.movedAt < Date.now() - STUCK_AFTER_MS) line = newLine();
  if (questionsWaiting() >= MAX_WAITING)
    throw new TierError('The server has too many questions waiting. Try again shortly.', {
      retryAfter: RETRY_SECONDS,
    });
  const [own, turn] = [line, line.end];
  own.length++;
  own.end = turn.then(async () => {
    // A timer fires only when the thread is free, and after the requests that came in meanwhile.
    await scheduler.wait(1);
    own.length--;
    own.movedAt = Date.now();
  });
  context.waitUntil(own.end);
  await turn;
}
