/** Quiddity's own predictions, from the Worker as it is served. */
import { InputError } from '../../core/errors.ts';
import type { Item } from '../../core/metrics/item.ts';
import { TOP } from '../../core/metrics/prediction.ts';
import type { Prediction } from '../../core/metrics/prediction.ts';
import type { Problem, Reply } from '../../core/reply.ts';
import { askServer, isProblem } from '../client.ts';
import type { StoredGraph } from '../graph/store.ts';
import { withProgress } from '../progress.ts';
import { withServer } from '../server/server.ts';
import { openJournal, pipelineIdentity } from './journal.ts';
import type { EvaluateOptions } from './options.ts';

function predictionOf(reply: Reply | Problem): Prediction {
  if (isProblem(reply)) {
    // A query that took too long to run is still the product's reading, and would take as long again.
    if (reply.status === 504 && reply.sparql) return { sparql: [reply.sparql] };
    if (reply.status >= 500) throw new InputError(`${reply.detail} Run the command again to go on.`);
    return { sparql: [], unsure: true };
  }
  const ranked = [reply, ...reply.alternatives.filter(({ sparql }) => sparql !== reply.sparql)].slice(0, TOP);
  return {
    sparql: ranked.map(({ sparql }) => sparql),
    logProbabilities: ranked.map(({ confidence }) => (confidence > 0 ? Math.log(confidence) : null)),
    slots: reply.slots.map(({ slot, start, end }) => ({ slot, start, end })),
    confidence: reply.confidence,
    unsure: reply.status === 'unsure',
  };
}

export async function askProduct(
  items: Item[],
  graph: StoredGraph,
  options: EvaluateOptions,
): Promise<Map<Item, Prediction>> {
  const { execute = false, live, sparql, variables = {} } = options;
  const pipeline = await pipelineIdentity(options, graph);
  options.note(`Quiddity is model ${pipeline.model}, with execute: ${execute}.`);
  const journal = openJournal<Prediction>(options, {
    kind: 'product',
    identity: [pipeline, execute, live, sparql, variables],
    isOutside: Boolean(live ?? sparql) || Object.keys(variables).some((name) => name.endsWith('_URL')),
  });
  const questions = [...new Set(items.map(({ question }) => question))].filter((each) => !journal.has(each));
  if (questions.length > 0) {
    await withServer(options, async ({ url, loadGraph }) => {
      if (execute) await loadGraph();
      for (const question of withProgress('Asking', questions)) {
        const reply = await askServer(url, { question, execute, reviewed: false }, { isPatient: true });
        journal.add(question, predictionOf(reply));
      }
    });
  }
  journal.finish();
  return new Map(items.map((item) => [item, journal.get(item.question)!]));
}
