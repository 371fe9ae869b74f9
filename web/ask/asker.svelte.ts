import { ask, type Inquiry, type Outcome } from '../api.ts';
import { inquiryFrom } from '../links.ts';

/** The address holds the question, so sharing, reloading, back and forward all take one path. */
class Asker {
  inquiry = $state.raw<Inquiry | null>(null);
  outcome = $state.raw<Outcome | null>(null);
  loading = $state(false);
  #request?: AbortController;

  visit(url: string) {
    if (url !== location.pathname + location.search) history.pushState(null, '', url);
    void this.load();
  }

  async load() {
    this.#request?.abort();
    const { signal } = (this.#request = new AbortController());
    this.inquiry = inquiryFrom(location.search);
    this.loading = this.inquiry !== null;

    const outcome = this.inquiry && (await ask(this.inquiry, signal));
    if (signal.aborted) return;
    this.outcome = outcome;
    this.loading = false;
  }
}

export const asker = new Asker();
