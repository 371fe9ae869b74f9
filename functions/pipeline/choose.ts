/** Weighs the readings by whether the graph has anything to say about them. */
import { PROBED, probeQuery } from '../../core/answer/probe.ts';
import { triplesOf } from '../../core/query/rewrite.ts';
import { entitiesOf } from '../../core/query/template.ts';
import { asGraphError } from '../graph/error.ts';
import type { Graph } from '../graph/sparql.ts';
import type { Reading } from './readings.ts';
import { sparqlFor } from './sparql-for.ts';

const MAX_PROBED = 5;
const LIVE_DEADLINE_MS = 4000;

// How far a reading that finds something may overtake one that finds nothing. A gap in the graph must not change
// the question, but only the graph knows whether "who wrote" asks for an author or a screenwriter. So a reading
// that keeps all the values and changes a property gets much more room.
const EMPTY_WEIGHT = 1 / 3;
const OTHER_PROPERTY_WEIGHT = 1 / 25;

const valuesOf = ({ query, choices }: Reading): string =>
  JSON.stringify([query.form, [...choices].map(([slot, { value }]) => [slot, value])]);

export async function checkAgainstGraph(graph: Graph, readings: Reading[]): Promise<Reading[]> {
  const best = readings[0]!;
  const leadOver = (reading: Reading): number =>
    valuesOf(reading) === valuesOf(best) && triplesOf(reading.query).length <= triplesOf(best.query).length
      ? OTHER_PROPERTY_WEIGHT
      : EMPTY_WEIGHT;
  const probed = readings
    .filter((reading) => reading.isComplete && reading.probability >= leadOver(reading) * best.probability)
    .filter((reading) => reading === best || entitiesOf(reading.query).length > 0)
    .slice(0, MAX_PROBED);
  if (probed.length < 2) return readings;
  const sparql = sparqlFor(graph, probeQuery(probed.map(({ query }) => query)));
  // On all of Wikidata one heavy alternative can sink the probe. If the service is down, the query itself says so.
  const { solutions } =
    graph.kind === 'wikidata'
      ? await graph
          .query(sparql, LIVE_DEADLINE_MS)
          .catch((error: unknown) => (asGraphError(error), { solutions: [] }))
      : await graph.query(sparql);
  const found = new Set(solutions.map((solution) => probed[Number(solution[PROBED.name]?.value)]));
  const weightOf = (reading: Reading): number =>
    reading.probability / (found.has(reading) ? leadOver(reading) : 1);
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
