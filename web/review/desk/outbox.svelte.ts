import type { CommentRequest, ReviewRequest, UndoRequest } from '../../../core/review/api.ts';
import { failureOf, request } from '../../api.ts';
import { stored } from './stored.ts';

export type Write = { caseId: number; question: string } & (
  | { route: 'reviews'; body: ReviewRequest }
  | { route: 'comments'; body: CommentRequest }
  | { route: 'undo'; body: UndoRequest }
);

/** `refusal` is set once the server has said that it will never take this write. */
export type Letter = Write & { refusal?: string };

const TIMEOUT_MS = 15_000;
const [FIRST_RETRY_MS, LAST_RETRY_MS] = [500, 15_000];
const WORTH_RETRYING = [401, 403, 408, 429];

const isSame = (a: Write, b: Write) => a.route === b.route && a.body.key === b.body.key;

/** Writes wait in the browser until the server has them, and go in order. Their keys make a retry safe. */
export class Outbox {
  #letters = $state.raw<Letter[]>([]);
  waiting = $derived(this.#letters.filter(({ refusal }) => !refusal));
  refused = $derived(this.#letters.filter(({ refusal }) => refusal));
  /** The HTTP status that holds up the first write. */
  obstacle = $state<number>();
  #store;
  #sending?: Promise<void>;
  #retry?: ReturnType<typeof setTimeout>;
  #delay = FIRST_RETRY_MS;

  constructor(userId: string) {
    this.#store = stored<Letter[]>(userId, 'outbox', []);
    this.#letters = this.#store.get();
  }

  add(write: Write) {
    this.#change((letters) => [...letters, write]);
    void this.flush();
  }

  remove(write: Write) {
    this.#change((letters) => letters.filter((each) => !isSame(each, write)));
  }

  flush(): Promise<void> {
    return (this.#sending ??= this.#sendAll().finally(() => (this.#sending = undefined)));
  }

  #change(change: (letters: Letter[]) => Letter[]) {
    this.#letters = change(this.#store.get());
    this.#store.set(this.#letters);
  }

  async #sendAll() {
    clearTimeout(this.#retry);
    for (let write: Write | undefined; (write = this.waiting[0]);) {
      const sent = write;
      try {
        await request(`/api/review/${sent.route}`, {
          body: sent.body,
          signal: AbortSignal.timeout(TIMEOUT_MS),
        });
        this.remove(sent);
      } catch (error) {
        const { status, detail } = failureOf(error);
        if (status >= 500 || WORTH_RETRYING.includes(status)) return this.#tryLater(status);
        this.#change((letters) =>
          letters.map((each) => (isSame(each, sent) ? { ...each, refusal: detail } : each)),
        );
      }
      [this.obstacle, this.#delay] = [undefined, FIRST_RETRY_MS];
    }
  }

  #tryLater(status: number) {
    this.obstacle = status;
    this.#retry = setTimeout(() => this.flush(), this.#delay);
    this.#delay = Math.min(2 * this.#delay, LAST_RETRY_MS);
  }
}
