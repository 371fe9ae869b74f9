import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { IS_INSTALLED } from '../paths.ts';
import type { QueryOutcome } from './oxigraph-thread.ts';

const THREAD = new URL(`oxigraph-thread.${IS_INSTALLED ? 'js' : 'ts'}`, import.meta.url);

export class QueryFailure extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/**
 * Runs queries in turn on Oxigraph. A query cannot be interrupted, so one that overruns or crashes costs the
 * thread. Each query's deadline starts with its turn on a loaded thread: those behind it only wait longer.
 */
export class QueryRunner {
  readonly #triplesFile: string;
  readonly #deadlineMs: number;
  readonly #closing = new AbortController();
  #thread: { worker: Worker; loaded: Promise<unknown> } | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(triplesFile: string, deadlineMs: number) {
    this.#triplesFile = triplesFile;
    this.#deadlineMs = deadlineMs;
  }

  async ready(): Promise<Worker> {
    if (this.#closing.signal.aborted) throw new QueryFailure(503, 'The graph is closed.');
    const thread = (this.#thread ??= this.#start());
    try {
      await thread.loaded;
      return thread.worker;
    } catch (error) {
      if (this.#thread === thread) await this.#stop();
      throw new QueryFailure(503, `The graph did not load: ${(error as Error).message}`);
    }
  }

  /** Gives SPARQL JSON results. A query that is `abandoned` before its turn does not run. */
  run(query: string, abandoned: AbortSignal): Promise<string> {
    const results = this.#queue.then(() => this.#runNow(query, abandoned));
    this.#queue = results.catch(() => {});
    return results;
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#stop();
  }

  #start() {
    const worker = new Worker(THREAD, { workerData: this.#triplesFile });
    // An error reaches whoever awaits the thread. After a deadline nobody does, and it must not end the process.
    worker.on('error', () => {});
    return { worker, loaded: once(worker, 'message', { signal: this.#closing.signal }) };
  }

  async #stop(): Promise<void> {
    const worker = this.#thread?.worker;
    this.#thread = undefined;
    await worker?.terminate();
  }

  async #runNow(query: string, abandoned: AbortSignal): Promise<string> {
    const worker = await this.ready();
    if (abandoned.aborted) throw new QueryFailure(503, 'The request was cancelled.');
    const deadline = AbortSignal.timeout(this.#deadlineMs);
    const signal = AbortSignal.any([deadline, this.#closing.signal]);
    let outcome: QueryOutcome;
    try {
      worker.postMessage(query);
      [outcome] = await once(worker, 'message', { signal });
    } catch (error) {
      await this.#stop();
      // Load again at once. If that fails, the next query retries and reports it.
      this.ready().catch(() => {});
      if (deadline.aborted) throw new QueryFailure(504, `The query took over ${this.#deadlineMs / 1000} s.`);
      throw new QueryFailure(503, `The query stopped with the graph: ${(error as Error).message}`);
    }
    if ('refusal' in outcome) throw new QueryFailure(400, outcome.refusal);
    return outcome.results;
  }
}
