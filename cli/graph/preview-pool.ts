/**
 * Reviewers' previews run on copies of the graph, apart from questions. A heavy one costs its thread until the
 * copy has loaded again, so a spare is kept ready, and one reviewer may hold only half of the threads.
 * The copies go once nobody has used them for a while.
 */
import { statSync } from 'node:fs';
import { QueryFailure, QueryRunner } from './query-runner.ts';

const DEADLINE_MS = 5000;
const MAX_THREADS = 4;
const MAX_RESULT_LENGTH = 2 ** 20;
/** A loaded copy takes about this many times the size of its file. */
const MEMORY_PER_BYTE = 5;
/** For all the copies, though there is always room for one. */
const MAX_MEMORY = 2 ** 30;
const IDLE_MS = 10 * 60_000;

export class PreviewPool {
  readonly #triplesFile: string;
  readonly #runners = new Set<QueryRunner>();
  readonly #idle: QueryRunner[] = [];
  readonly #holders = new Map<QueryRunner, string>();
  #idleTimer?: NodeJS.Timeout;
  #loading = false;
  #closed = false;
  #change = Promise.withResolvers<void>();

  constructor(triplesFile: string) {
    this.#triplesFile = triplesFile;
  }

  async run(query: string, previewer: string, abandoned: AbortSignal): Promise<string> {
    const runner = await this.#take(previewer, abandoned);
    try {
      const results = await runner.run(query, abandoned);
      if (results.length > MAX_RESULT_LENGTH)
        throw new QueryFailure(400, 'The answer is too large to preview.');
      return results;
    } finally {
      void this.#offer(runner);
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#idleTimer);
    this.#announce();
    await Promise.all([...this.#runners].map((runner) => runner.close()));
  }

  #threadLimit(): number {
    const copies = MAX_MEMORY / (MEMORY_PER_BYTE * statSync(this.#triplesFile).size);
    return Math.max(1, Math.min(MAX_THREADS, Math.floor(copies)));
  }

  async #take(previewer: string, abandoned: AbortSignal): Promise<QueryRunner> {
    for (; ; await this.#change.promise) {
      if (this.#closed || abandoned.aborted) throw new QueryFailure(503, 'The preview was cancelled.');
      const held = [...this.#holders.values()].filter((holder) => holder === previewer).length;
      const runner = held < Math.max(1, Math.floor(this.#threadLimit() / 2)) ? this.#idle.pop() : undefined;
      this.#keepSpare();
      if (!runner) continue;
      this.#holders.set(runner, previewer);
      return runner;
    }
  }

  #keepSpare(): void {
    if (this.#idle.length > 0 || this.#loading || this.#runners.size >= this.#threadLimit()) return;
    const runner = new QueryRunner(this.#triplesFile, { deadlineMs: DEADLINE_MS });
    this.#runners.add(runner);
    this.#loading = true;
    void this.#offer(runner, () => (this.#loading = false));
  }

  /** A copy that failed to load is offered too: its next query tries again, and reports the failure. */
  async #offer(runner: QueryRunner, onLoad?: () => void): Promise<void> {
    await runner.ready().catch(() => {});
    onLoad?.();
    this.#holders.delete(runner);
    this.#idle.push(runner);
    this.#announce();
    clearTimeout(this.#idleTimer);
    this.#idleTimer = setTimeout(() => this.#dropIdle(), IDLE_MS).unref();
  }

  #dropIdle(): void {
    for (const runner of this.#idle.splice(0)) {
      this.#runners.delete(runner);
      void runner.close();
    }
  }

  #announce(): void {
    this.#change.resolve();
    this.#change = Promise.withResolvers();
  }
}
