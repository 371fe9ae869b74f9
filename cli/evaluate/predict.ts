import { InputError } from '../../core/errors.ts';
import type { Annotation } from '../../core/metrics/score.ts';
import { parseQuery } from '../../core/query/parse.ts';
import { askServer, isProblem } from '../client.ts';

/** What the served product makes of a question, with no look at the graph. A refused question has no prediction. */
export async function predict(url: string, question: string): Promise<Annotation> {
  const reply = await askServer(url, { question, execute: false, reviewed: false });
  if (!isProblem(reply))
    return { query: reply.sparql ? parseQuery(reply.sparql) : undefined, mentions: reply.slots };
  if (reply.status >= 500) throw new InputError(reply.detail);
  return { mentions: [] };
}
