import { DurableObject } from 'cloudflare:workers';
import { exchange, TOO_SLOW } from '../graph/exchange.ts';
import type { Incoming, Outgoing } from '../graph/exchange.ts';
import { pauseAfter, refusal, spend } from './budget.ts';
import type { Ledger, Limits, Service } from './budget.ts';

const LEDGER = 'ledger';

/** All isolates' requests to one service go through one gate, which keeps them within its budget. */
export class WikidataGate extends DurableObject {
  /** Stored, since an idle object is evicted long before a `Retry-After` ends. It holds no text. */
  readonly #ledger = this.ctx.storage.kv.get<Ledger>(LEDGER) ?? { spent: [] };
  readonly #running = new Map<string, Promise<Incoming>>();

  async send(request: Outgoing, service: Service, limits: Limits): Promise<Incoming> {
    const key = JSON.stringify([request.url, request.form]);
    const end = Date.now() + request.deadlineMs;
    const { promise: overdue, resolve } = Promise.withResolvers<Incoming>();
    const timer = setTimeout(() => resolve(TOO_SLOW), request.deadlineMs);
    try {
      while (!this.#running.has(key)) {
        const refused = Date.now() >= end ? TOO_SLOW : refusal(this.#ledger, limits, Date.now());
        if (refused) return refused;
        if (this.#running.size < limits.atOnce) {
          const reply = this.#exchange({ ...request, deadlineMs: Math.max(1, end - Date.now()) }, service);
          this.#running.set(
            key,
            reply.finally(() => this.#running.delete(key)),
          );
          return await reply;
        }
        if (await Promise.race([overdue, Promise.race(this.#running.values()).then(() => false)]))
          return TOO_SLOW;
      }
      return await Promise.race([overdue, this.#running.get(key)!]);
    } finally {
      clearTimeout(timer);
    }
  }

  async #exchange(request: Outgoing, service: Service): Promise<Incoming> {
    const [ledger, start] = [this.#ledger, Date.now()];
    spend(ledger, start, 'requests');
    const reply = await exchange(request);
    const now = Date.now();
    spend(ledger, now, 'busyMs', now - start);
    if (reply.status >= 400) spend(ledger, now, 'errors');
    const retryAfter = pauseAfter(service, reply);
    if (retryAfter) {
      const until = Math.max(now + 1000 * retryAfter, ledger.pause?.until ?? 0);
      ledger.pause = { until, status: reply.status === 200 ? 429 : reply.status };
    }
    this.ctx.storage.kv.put(LEDGER, ledger);
    return { ...reply, retryAfter };
  }
}
