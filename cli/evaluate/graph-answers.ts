/** What a query finds, on the embedded graph or at `--sparql`. */
import { InputError } from '../../core/errors.ts';
import { answerSet } from '../../core/metrics/answers.ts';
import { withoutLabelColumns } from '../../core/query/labels.ts';
import { printSparql } from '../../core/query/print.ts';
import type { Query } from '../../core/query/tree.ts';
import { queryInTurn } from '../../functions/graph/endpoints.ts';
import { asGraphError } from '../../functions/graph/error.ts';
import { DEADLINE_MS, endpointsAt } from '../graph/embedded.ts';
import { embeddedEndpoint } from '../graph/endpoint.ts';
import type { StoredGraph } from '../graph/store.ts';
import { servingAdvice } from '../graph/summary.ts';
import { openJournal } from './journal.ts';
import type { EvaluateOptions } from './options.ts';

export interface Found {
  values: string[];
  failure?: string;
}

export type Finder = (query: Query) => Promise<Found>;

/** The embedded graph is loaded only for a query that the journal lacks. */
export async function withFinder<Result>(
  graph: StoredGraph,
  options: EvaluateOptions,
  work: (find: Finder) => Promise<Result>,
): Promise<Result> {
  const { sparql: urls } = options;
  const journal = openJournal<Found>(options, {
    kind: 'answers',
    identity: urls ?? graph.folder,
    isOutside: urls !== undefined,
  });
  const embedded = urls ? undefined : embeddedEndpoint(graph.triplesFile, { deadlineMs: DEADLINE_MS });
  const endpoints = endpointsAt(embedded ?? urls!);

  async function run(sparql: string): Promise<Found> {
    if (embedded && !graph.embeddable) throw new InputError(servingAdvice(graph));
    await embedded?.ready();
    try {
      const { boolean, solutions } = await queryInTurn(endpoints, sparql, DEADLINE_MS);
      const values = solutions.flatMap((row) => Object.values(row).map((term) => term!.value));
      return { values: boolean === undefined ? answerSet(values) : [`${boolean}`] };
    } catch (error) {
      const { status, message } = asGraphError(error);
      // An endpoint that is down says nothing about the query.
      if (status === 503 && !embedded) throw new InputError(`${message} Run the command again to go on.`);
      return { values: [], failure: message };
    }
  }

  try {
    const result = await work(async (query) => {
      const sparql = printSparql(withoutLabelColumns(query));
      if (!journal.has(sparql)) journal.add(sparql, await run(sparql));
      return journal.get(sparql)!;
    });
    journal.finish();
    return result;
  } finally {
    await embedded?.close();
  }
}
