/** The package's export: a client of the public API, for any runtime that has `fetch`. */
import { downloadPath, MANIFEST } from '../core/export/api.ts';
import type { Catalogue, Manifest } from '../core/export/api.ts';
import type { AskRequest, Health, Problem, Reply } from '../core/reply.ts';

export type { Catalogue, Manifest, Version } from '../core/export/api.ts';
export type { Alternative, Cell, FilledSlot, Health, Problem, Reply } from '../core/reply.ts';

export interface ClientOptions {
  /** An API key, for the higher rate limit. It is sent only over https, or to this machine. */
  key?: string;
}

export interface CallOptions {
  signal?: AbortSignal;
}

export type AskOptions = Partial<Omit<AskRequest, 'question'>> & CallOptions;

const LOOPBACK = ['127.0.0.1', 'localhost', '[::1]'];

/** A reply other than success. A server that cannot be reached gives `fetch`'s own error. */
export class QuiddityError extends Error {
  override readonly name = 'QuiddityError';
  readonly problem: Problem;
  /** In seconds, when the server said how long to wait. */
  readonly retryAfter?: number;
  /** The reply was not Quiddity's: the address is wrong, or a proxy answered. */
  readonly isForeign: boolean;

  constructor({ status, statusText: title, headers, url }: Response, body: object) {
    const isForeign = !('detail' in body && typeof body.detail === 'string');
    const detail = `No answer from ${new URL(url).origin}: it is not a Quiddity server (status ${status}).`;
    const problem = isForeign ? { type: 'about:blank', title, status, detail } : (body as Problem);
    super(problem.detail);
    const seconds = parseInt(headers.get('retry-after') ?? '');
    this.problem = problem;
    this.retryAfter = seconds >= 0 ? seconds : undefined;
    this.isForeign = isForeign;
  }
}

/** Empty for a body that is not JSON. */
async function bodyOf(response: Response): Promise<object> {
  const text = await response.text();
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}

export class Quiddity {
  readonly #url: URL;
  readonly #key?: string;

  constructor(url: string | URL = 'http://127.0.0.1:8787', { key }: ClientOptions = {}) {
    this.#url = new URL(url);
    this.#key = key;
    if (key && this.#url.protocol !== 'https:' && !LOOPBACK.includes(this.#url.hostname))
      throw new TypeError('An API key is sent only over https.');
  }

  ask(question: string, { signal, ...options }: AskOptions = {}): Promise<Reply> {
    const body = JSON.stringify({ ...options, question });
    const headers = { 'content-type': 'application/json' };
    return this.#json('/api/ask', 'rows', { method: 'POST', headers, body, signal });
  }

  health(options?: CallOptions): Promise<Health> {
    return this.#json('/api/health', 'degraded', options);
  }

  /** A page of the published versions. `before` is the `next` of the page before. */
  datasets({ before, signal }: CallOptions & { before?: string } = {}): Promise<Catalogue> {
    return this.#json(`/api/datasets?${new URLSearchParams(before ? { before } : {})}`, 'versions', {
      signal,
    });
  }

  manifest(version = 'latest', options?: CallOptions): Promise<Manifest> {
    return this.#json(downloadPath(version, MANIFEST), 'files', options);
  }

  /** A file that the version's manifest lists. The reply is unread, so that it can be streamed. */
  download(version: string, path: string, options?: CallOptions): Promise<Response> {
    return this.request(downloadPath(version, path), options);
  }

  /** Any route of the server. */
  async request(path: string, init: RequestInit = {}): Promise<Response> {
    const headers = new Headers(init.headers);
    if (this.#key) headers.set('authorization', `Bearer ${this.#key}`);
    const response = await fetch(this.#url.origin + path.replace(/^\/?/, '/'), { ...init, headers });
    if (!response.ok) throw new QuiddityError(response, await bodyOf(response));
    return response;
  }

  /** `field` tells the reply from that of some other server. */
  async #json<Body>(path: string, field: keyof Body, init?: RequestInit): Promise<Body> {
    const response = await this.request(path, init);
    const body = await bodyOf(response);
    if (!(field in body)) throw new QuiddityError(response, {});
    return body as Body;
  }
}
