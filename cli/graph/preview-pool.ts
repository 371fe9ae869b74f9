/**
 * Reviewers' previews run on copies of the graph, apart from questions. A heavy one costs its thread until the
 * copy has loaded again, so a spare is kept ready, and one reviewer may hold only half of the threads.
 */
import { statSync } from 'node:fs';
import { totalmem } from 'node:os';
import { QueryFailure, QueryRunner } from './query-runner.ts';

const DEADLINE_MS = 5000;
const MAX_THREADS = 4;
const MAX_RESULT_LENGTH = 2 ** 20;
/** A loaded copy takes about this many times the size of its file. */
const MEMORY_PER_BYTE = 5;

export class PreviewPool {
  readonly #triplesFile: string;
  readonly #runners: QueryRunner[] = [];
  readonly #idle: QueryRunner[] = [];
  readonly #holders = new Map<QueryRunner, string>();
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
    this.#announce();
    await Promise.all(this.#runners.map((runner) => runner.close()));
  }

  /** The copies may fill half of the machine's memory. */
  #threadLimit(): number {
    const copies = totalmem() / 2 / (MEMORY_PER_BYTE * statSync(this.#triplesFile).size);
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
    if (this.#idle.length > 0 || this.#loading || this.#runners.length >= this.#threadLimit()) return;
    const runner = new QueryRunner(this.#triplesFile, DEADLINE_MS);
    this.#runners.push(runner);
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
  }

  #announce(): void {
    this.#change.resolve();
    this.#change = Promise.withResolvers();
  }
}
