import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { IS_INSTALLED } from '../paths.ts';
import type { QueryOutcome } from './oxigraph-thread.ts';

const THREAD = new URL(`oxigraph-thread.${IS_INSTALLED ? 'js' : 'ts'}`, import.meta.url);
const MAX_WAITING = 256;

export class QueryFailure extends Error {
  readonly status: number;
  /** In seconds. */
  readonly retryAfter?: number;

  constructor(status: number, message: string, retryAfter?: number) {
    super(message);
    this.status = status;
    this.retryAfter = retryAfter;
  }
}

export interface RunnerLimits {
  deadlineMs: number;
  /** For how long after a thread is lost queries wait for the next, and are not refused. By default, until it loads. */
  patienceMs?: number;
}

interface Thread {
  worker: Worker;
  loaded: Promise<true>;
  /** Resolves once queries should no longer wait for it. */
  patience?: Promise<false>;
  startedAt: number;
}

/**
 * Runs queries in turn on Oxigraph. A query cannot be interrupted, so one that overruns or crashes costs the
 * thread. Each query's deadline starts with its turn on a loaded thread.
 */
export class QueryRunner {
  readonly #triplesFile: string;
  readonly #limits: RunnerLimits;
  readonly #closing = new AbortController();
  #thread: Thread | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  #loadMs = 0;

  constructor(triplesFile: string, limits: RunnerLimits) {
    this.#triplesFile = triplesFile;
    this.#limits = limits;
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
  async run(query: string, abandoned: AbortSignal): Promise<string> {
    if (this.#waiting >= MAX_WAITING) throw new QueryFailure(503, 'Too many queries are waiting.', 1);
    this.#waiting++;
    const results = this.#queue.then(() => this.#runNow(query, abandoned)).finally(() => this.#waiting--);
    this.#queue = results.catch(() => {});
    return results;
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#stop();
  }

  #start(patienceMs?: number): Thread {
    const worker = new Worker(THREAD, { workerData: this.#triplesFile });
    // An error reaches whoever awaits the thread. After a deadline nobody does, and it must not end the process.
    worker.on('error', () => {});
    const startedAt = performance.now();
    const loaded = once(worker, 'message', { signal: this.#closing.signal }).then(() => {
      this.#loadMs = performance.now() - startedAt;
      return true as const;
    });
    const patience =
      patienceMs === undefined ? undefined : setTimeout(patienceMs, false as const, { ref: false });
    return { worker, loaded, patience, startedAt };
  }

  async #stop(): Promise<void> {
    const worker = this.#thread?.worker;
    this.#thread = undefined;
    await worker?.terminate();
  }

  async #reload(): Promise<void> {
    await this.#stop();
    if (this.#closing.signal.aborted) return;
    this.#thread ??= this.#start(this.#limits.patienceMs);
    // If that fails, the next query tries again and reports it.
    this.ready().catch(() => {});
  }

  async #refuseDuringReload(): Promise<void> {
    const { loaded, patience, startedAt } = this.#thread ?? {};
    if (!patience || (await Promise.race([loaded, patience]).catch(() => true))) return;
    const seconds = Math.max(1, Math.ceil((startedAt! + this.#loadMs - performance.now()) / 1000));
    const message = `It is loading again after a query that had to be stopped, for about ${seconds} s more.`;
    throw new QueryFailure(503, message, seconds);
  }

  async #runNow(query: string, abandoned: AbortSignal): Promise<string> {
    await this.#refuseDuringReload();
    const worker = await this.ready();
    if (abandoned.aborted) throw new QueryFailure(503, 'The request was cancelled.');
    const { deadlineMs } = this.#limits;
    const deadline = AbortSignal.timeout(deadlineMs);
    const signal = AbortSignal.any([deadline, this.#closing.signal]);
    let outcome: QueryOutcome;
    try {
      worker.postMessage(query);
      [outcome] = await once(worker, 'message', { signal });
    } catch (error) {
      await this.#reload();
      if (deadline.aborted) throw new QueryFailure(504, `The query took over ${deadlineMs / 1000} s.`);
      throw new QueryFailure(503, `The query stopped with the graph: ${(error as Error).message}`);
    }
    if ('refusal' in outcome) throw new QueryFailure(400, outcome.refusal);
    return outcome.results;
  }
}
