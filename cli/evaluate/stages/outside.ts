/** Puts another system's templates, and perhaps its tags, through our linking and filling. */
import { hash } from 'node:crypto';
import { encodeQuery } from '../../../core/export/fairseq.ts';
import type { Item } from '../../../core/metrics/item.ts';
import type { Prediction } from '../../../core/metrics/prediction.ts';
import { readTemplate } from '../../../core/metrics/written.ts';
import { mentionsToLink } from '../../../functions/pipeline/link.ts';
import type { StoredGraph } from '../../graph/store.ts';
import { withProgress } from '../../progress.ts';
import { openJournal, pipelineIdentity } from '../journal.ts';
import type { EvaluateOptions, FillingMethod } from '../options.ts';
import { fillAll, predictionFrom } from './filling.ts';
import { givenMentions, givenTemplates, mentionsIn } from './given.ts';
import { openPipeline } from './models.ts';
import type { Pipeline } from './models.ts';
import { readQuestion } from '../../../core/model/input.ts';
import { stepsFor } from '../../../functions/pipeline/steps.ts';

async function fill(
  pipeline: Pipeline,
  text: string,
  given: Prediction,
  method: FillingMethod,
): Promise<Prediction> {
  const steps = await stepsFor(pipeline, readQuestion(text));
  if (!steps) return { sparql: [] };
  const { question } = steps;
  const isEncoded = given.encoding === 'fairseq';
  const queries = given.template!.flatMap((each) => (each && readTemplate(each, isEncoded).query) || []);
  const templates = givenTemplates(queries, pipeline.models.vocabulary);
  const { slots } = given;
  const tagged = slots ? givenMentions(question, templates, slots, 'standard') : await steps.tag(templates);
  const forced = slots ? givenMentions(question, templates, slots, 'force') : tagged;
  const links = await steps.link(slots ? mentionsIn(question, slots) : mentionsToLink(tagged));
  const parts = { templates, tagged, links, forced: method === 'force' ? forced : undefined };
  const filled = predictionFrom(question, fillAll(question, parts));
  return {
    sparql: filled.sparql!.map((each) => (isEncoded ? encodeQuery(each!) : each)),
    slots: slots ?? filled.slots,
  };
}

export async function withFilledTemplates(
  predictions: Map<Item, Prediction>,
  graph: StoredGraph,
  options: EvaluateOptions,
): Promise<Map<Item, Prediction>> {
  const unfilled = [...predictions].filter(([, { template, sparql }]) => template && !sparql);
  if (unfilled.length === 0) return predictions;
  const journal = openJournal<Prediction>(options, {
    kind: 'filled',
    identity: [await pipelineIdentity(options, graph), options.filling],
  });
  const filled = new Map(predictions);
  let pipeline: Pipeline | undefined;
  for (const [item, given] of withProgress('Filling templates', unfilled)) {
    const key = hash('sha256', JSON.stringify([item.question, given.template, given.encoding, given.slots]));
    if (!journal.has(key)) {
      pipeline ??= await openPipeline(graph, options);
      journal.add(key, await fill(pipeline, item.question, given, options.filling));
    }
    filled.set(item, { ...given, ...journal.get(key) });
  }
  return filled;
}
