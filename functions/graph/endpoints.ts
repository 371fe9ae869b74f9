/** A client of the SPARQL 1.1 protocol, for an ordered list of endpoints. */
import * as z from 'zod/mini';
import type { Solution } from '../../core/answer/cells.ts';
import type { GraphKind } from '../../core/reply.ts';
import { asGraphError, GraphError } from './error.ts';
import { jsonOf } from './exchange.ts';
import type { Send } from './exchange.ts';

/** An endpoint that hangs must leave time for the next. */
const SHARE_OF_TIME = 2 / 3;

export interface Results {
  boolean?: boolean;
  solutions: Solution[];
}

export interface Graph {
  kind: GraphKind;
  /** Throws a `GraphError` unless the results are whole. */
  query(sparql: string, deadlineMs?: number): Promise<Results>;
}

export interface Endpoints {
  urls: string[];
  /** The subject of an error's sentence. */
  nameOf(url: string): string;
  send: Send;
}

const Binding = z.object({ type: z.string(), value: z.string(), datatype: z.optional(z.string()) });
const Rows = z.object({ results: z.object({ bindings: z.array(z.record(z.string(), Binding)) }) });
const Verdict = z.object({ boolean: z.boolean() });

/** Rows in reply to a yes-or-no query would pass for "no", so the reply must have the query's own form. */
function resultsOf(service: string, sparql: string, body: unknown): Results {
  if (/^ASK\b/m.test(sparql)) {
    const { data } = Verdict.safeParse(body);
    if (data) return { boolean: data.boolean, solutions: [] };
  } else {
    const { data } = Rows.safeParse(body);
    if (data) return { solutions: data.results.bindings };
  }
  throw new GraphError(502, `${service} did not answer with SPARQL results.`);
}

/** Any failure moves on to the next endpoint, since engines differ even in what they refuse. None is tried twice. */
export async function queryInTurn(
  { urls, nameOf, send }: Endpoints,
  sparql: string,
  deadlineMs: number,
): Promise<Results> {
  const end = Date.now() + deadlineMs;
  const errors: GraphError[] = [];
  for (const [at, url] of urls.entries()) {
    const share = at < urls.length - 1 ? SHARE_OF_TIME : 1;
    const reply = await send({
      url,
      headers: { accept: 'application/sparql-results+json' },
      form: { query: sparql },
      deadlineMs: Math.max(1, Math.round(share * (end - Date.now()))),
    });
    try {
      return resultsOf(nameOf(url), sparql, jsonOf(nameOf(url), reply));
    } catch (error) {
      errors.push(asGraphError(error));
    }
  }
  const waits = errors.flatMap(({ retryAfter }) => retryAfter ?? []);
  const causes = [...new Set(errors.map(({ message }) => message))].join(' ');
  throw new GraphError(errors[0]!.status, causes, waits.length > 0 ? Math.min(...waits) : undefined);
}
