import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { wrapTime } from 'hono/timing';
import type { App } from '../env.ts';
import { graphOf } from '../graph/sparql.ts';
import { edgeModels } from '../inference/edge.ts';
import { lexiconOf } from '../lexicon/live.ts';
import type { Services } from '../pipeline/ask.ts';
import type { Stopwatch } from '../pipeline/readings.ts';

export async function servicesFor<E extends App>(c: Context<E>): Promise<Services> {
  const lexicon = lexiconOf(c.env);
  const timed: Stopwatch = (stage, work) => wrapTime(c, stage, Promise.resolve().then(work));
  const models = await edgeModels(c.env.ASSETS, lexicon, c.executionCtx).catch((cause: Error) => {
    throw new HTTPException(503, { message: `The models could not be loaded: ${cause.message}`, cause });
  });
  return {
    models,
    lexicon,
    graph: graphOf(c.env),
    timed,
    keepAlive: (work) => c.executionCtx.waitUntil(work),
  };
}
