/** Weighs the close readings by what the graph has to say about them. */
import { cluesFor } from '../../core/answer/clues.ts';
import { PROBED, probeQuery } from '../../core/answer/probe.ts';

import type { Features } from '../../core/model/confidence.ts';
import type { Option } from '../../core/model/reranker.ts';
import { printQuery } from '../../core/query/print.ts';
import { triplesOf } from '../../core/query/rewrite.ts';
import { entitiesOf } from '../../core/query/template.ts';
import { asGraphError } from '../graph/error.ts';
import type { Graph } from '../graph/endpoints.ts';
import { reweighed } from './rank.ts';
import type { Reading } from './readings.ts';
import { sparqlFor } from './sparql-for.ts';

const MAX_PROBED = 4;
/** A reading that is this many times less likely than the best could hardly overtake it. */
const MAX_ODDS = 25;
const LIVE_DEADLINE_MS = 4000;

const valuesOf = ({ query, choices }: Reading): string =>
  JSON.stringify([query.form, [...choices].map(([slot, { value }]) => [slot, value])]);

/** The close readings with the graph's clues, from one query. Empty if the best one has no rival. */
export async function probe(graph: Graph, readings: Reading[]): Promise<Map<Reading, Option>> {
  const best = readings[0]!;
  const probed = readings
    .filter((reading) => reading.probability * MAX_ODDS >= best.probability)
    .filter((reading) => reading === best || entitiesOf(reading.query).length > 0)
    .slice(0, MAX_PROBED);
  if (probed.length < 2) return new Map();
  const clues = probed.map((reading) =>
    Object.entries(cluesFor(reading.query)).map(([name, query]) => ({ name, query, key: printQuery(query) })),
  );
  const distinct = new Map(clues.flat().map(({ key, query }) => [key, query]));
  const sparql = sparqlFor(graph, probeQuery([...distinct.values()]));
  // On all of Wikidata one heavy alternative can sink the probe. If the service is down, the query itself says so.
  const { solutions } =
    graph.kind === 'wikidata'
      ? await graph
          .query(sparql, LIVE_DEADLINE_MS)
          .catch((error: unknown) => (asGraphError(error), { solutions: [] }))
      : await graph.query(sparql);
  const found = new Set(
    solutions.map((solution) => [...distinct.keys()][Number(solution[PROBED.name]?.value)]),
  );
  return new Map(
    probed.map((reading, at) => {
      const features = Object.fromEntries(clues[at]!.map(({ name, key }) => [name, Number(found.has(key))]));
      // A gap in the graph must not change the question, but only the graph knows whether "who wrote" asks for an
      // author or a screenwriter. So it counts apart when a reading keeps all the values and changes a property.
      const isSameButProperty =
        valuesOf(reading) === valuesOf(best) &&
        triplesOf(reading.query).length <= triplesOf(best.query).length;
      features.findsForSameValues = features.finds! * Number(isSameButProperty);
      return [reading, { score: Math.log(reading.probability), features }];
    }),
  );
}

export async function checkAgainstGraph(
  graph: Graph,
  readings: Reading[],
  weights: Features,
): Promise<Reading[]> {
  const { known = [], open = [] } = Object.groupBy(readings, (each) => (each.isComplete ? 'known' : 'open'));
  return [...reweighed(known, await probe(graph, known), weights), ...open];
}
