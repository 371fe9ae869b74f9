import { drizzle } from 'drizzle-orm/d1';
import { Hono } from 'hono';
import type { Health } from '../../core/reply.ts';
import { isLocal } from '../accounts/mode.ts';
import { settingProblems } from '../accounts/settings.ts';
import type { App } from '../env.ts';
import { checkExports } from '../exports/runs.ts';
import { graphOf } from '../graph/sparql.ts';
import { modelsAreLoaded, readManifest } from '../inference/edge.ts';
import { gpuProblems } from '../inference/gpu.ts';
import { heapBytes } from '../inference/onnx.ts';
import { lexiconIn } from '../lexicon/lexicon.ts';
import { linkerProblems } from '../linkers/poll.ts';
import { wikidataProblems } from '../wikidata/health.ts';
import { graphKind, isLive } from '../wikidata/settings.ts';

const GRAPH_DEADLINE_MS = 2000;

/** Always 200: a monitor reads `status`. It never waits for the models. */
export const healthRoute = new Hono<App>().get('/', async (c) => {
  const degraded = isLocal(c.env) ? [] : settingProblems(c.env).map((cause) => `Accounts: ${cause}`);
  const noting = (part: string) => (error: Error) => void degraded.push(`${part}: ${error.message}`);
  const [manifest] = await Promise.all([
    readManifest(c.env.ASSETS).catch(noting('Models')),
    checkExports(c.env).catch(noting('Exports')),
    lexiconIn(drizzle(c.env.LEXICON)).entries([]).catch(noting('Lexicon')),
    isLive(c.env)
      ? wikidataProblems(c.env).then((problems) => degraded.push(...problems))
      : graphOf(c.env).query('ASK {}', GRAPH_DEADLINE_MS).catch(noting('Graph')),
    gpuProblems(c.env).then((problems) => degraded.push(...problems)),
  ]);
  degraded.push(...linkerProblems(c.env));
  const health: Health = {
    status: degraded.length > 0 ? 'degraded' : 'ok',
    degraded,
    graph: graphKind(c.env),
    model: manifest ? { version: manifest.version, loaded: modelsAreLoaded(), heapBytes: heapBytes() } : null,
  };
  return c.json(health);
});
