/** Weighs the readings by whether the graph has anything to say about them. */
import { PROBED, probeQuery } from '../../core/answer/probe.ts';
import { printSparql } from '../../core/query/print.ts';
import { entitiesOf } from '../../core/query/template.ts';
import { asGraphError } from '../graph/error.ts';
import type { Graph } from '../graph/sparql.ts';
import type { Reading } from './readings.ts';

const MAX_PROBED = 5;
const LIVE_DEADLINE_MS = 4000;

// How likely the right reading is to find nothing, against finding something. A reading that finds something
// therefore overtakes only one that is at most three times as likely: a gap in the graph must not change the question.
const EMPTY_WEIGHT = 1 / 3;

export async function checkAgainstGraph(graph: Graph, readings: Reading[]): Promise<Reading[]> {
  const best = readings[0]!;
  const probed = readings
    .filter(({ isComplete, probability }) => isComplete && probability >= EMPTY_WEIGHT * best.probability)
    .filter((reading) => reading === best || entitiesOf(reading.query).length > 0)
    .slice(0, MAX_PROBED);
  if (probed.length < 2) return readings;
  const sparql = printSparql(probeQuery(probed.map(({ query }) => query)));
  // On all of Wikidata one heavy alternative can sink the probe. If the service is down, the query itself says so.
  const { solutions } =
    graph.kind === 'wikidata'
      ? await graph
          .query(sparql, LIVE_DEADLINE_MS)
          .catch((error: unknown) => (asGraphError(error), { solutions: [] }))
      : await graph.query(sparql);
  const found = new Set(solutions.map((solution) => probed[Number(solution[PROBED.name]?.value)]));
  const weightOf = (reading: Reading): number =>
    reading.probability * (found.has(reading) ? 1 : EMPTY_WEIGHT);
  const total = (weight: (reading: Reading) => number): number =>
    probed.reduce((sum, reading) => sum + weight(reading), 0);
  // The probed readings share out the probability that they had between them.
  const scale = total(({ probability }) => probability) / total(weightOf);
  return readings
    .map((reading) =>
      probed.includes(reading) ? { ...reading, probability: weightOf(reading) * scale } : reading,
    )
    .sort((a, b) => b.probability - a.probability);
}
