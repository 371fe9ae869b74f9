/** An outage is named in the reply, and never passes for an unknown name or an empty answer. */
import { printSparql } from '../../core/query/print.ts';
import type { Reply } from '../../core/reply.ts';
import { GraphError } from '../graph/error.ts';
import type { Lexicon } from '../lexicon/lexicon.ts';
import type { Reading } from './readings.ts';

/** Whatever the graph does, the caller keeps the query. */
export async function keepingQuery<Result>({ query }: Reading, work: Promise<Result>): Promise<Result> {
  return work.catch((error: unknown) => {
    if (error instanceof GraphError) error.sparql = printSparql(query);
    throw error;
  });
}

/** A name that Wikidata's search could not be asked about is not an unknown one, nor surely the lexicon's. */
export function failInOutage({ live }: Lexicon, best?: Reading): void {
  const outage = live?.outage();
  if (!outage) return;
  if (best?.isComplete) outage.sparql = printSparql(best.query);
  throw outage;
}

export function withOutageNote(reply: Reply, { live }: Lexicon): Reply {
  const outage = live?.outage();
  if (!outage) return reply;
  const note = `${outage.message} Some names come only from this server’s lexicon, and may be wrong or missing.`;
  return { ...reply, notes: [...reply.notes, note] };
}
