import type { Context } from 'hono';
import { wrapTime } from 'hono/timing';
import type { App } from '../env.ts';
import { graphOf } from '../graph/sparql.ts';
import { edgeModels } from '../inference/edge.ts';
import { gpuOf } from '../inference/gpu.ts';
import { onTiers } from '../inference/tiers.ts';
import { lexiconOf } from '../lexicon/live.ts';
import { linkersOf } from '../linkers/poll.ts';
import { answerCacheOf } from '../pipeline/answer-cache.ts';
import type { AskServices, Services } from '../pipeline/ask.ts';
import { acceptedReading } from '../review/accepted.ts';

const commonServices = <E extends App>(c: Context<E>): Omit<Services, 'models'> => ({
  lexicon: lexiconOf(c.env),
  graph: graphOf(c.env),
  timed: (stage, work) => wrapTime(c, stage, Promise.resolve().then(work)),
  accepted: (question) => acceptedReading(c.env, question),
  keepAlive: (work) => c.executionCtx.waitUntil(work),
  cache: answerCacheOf(c.env, c.req.url, c.executionCtx),
});

/** For the review tool, whose guesses are those of the edge's own bundle and linker. */
export async function servicesFor<E extends App>(c: Context<E>): Promise<Services> {
  const services = commonServices(c);
  return { ...services, models: await edgeModels(c.env.ASSETS, services.lexicon, c.executionCtx) };
}

/** For `ask`: with the outside linkers and the GPU tier, where they are set up. */
export function askServicesFor<E extends App>(c: Context<E>): AskServices {
  const services = commonServices(c);
  const edge = () => edgeModels(c.env.ASSETS, services.lexicon, c.executionCtx);
  const gpu = gpuOf(c.env, services.lexicon, c.executionCtx);
  return {
    ...services,
    linkers: linkersOf(c.env),
    withModels: (answer) => onTiers(edge, gpu, answer, c.executionCtx),
  };
}
