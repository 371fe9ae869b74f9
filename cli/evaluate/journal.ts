/** Results that are written down as they come, so that a run that was cut off goes on from there. */
import { hash } from 'node:crypto';
import { appendFileSync, existsSync, globSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { StoredGraph } from '../graph/store.ts';
import { checkedVersion, installedBundle } from '../model/installed.ts';
import { IS_INSTALLED, ROOT } from '../paths.ts';
import type { EvaluateOptions } from './options.ts';

export interface Journal<Result> {
  has(key: string): boolean;
  get(key: string): Result | undefined;
  add(key: string, result: Result): void;
  /** Call it when the work is complete. */
  finish(): void;
}

interface Work {
  kind: string;
  /** All that the results depend on. */
  identity: unknown;
  /** An outside service may change unseen, so what it said is not kept beyond the end of the run. */
  isOutside?: boolean;
}

function entryOf<Result>(line: string): [string, Result][] {
  try {
    return [JSON.parse(line)];
  } catch {
    // A run that was killed may leave half a line.
    return [];
  }
}

export function openJournal<Result>(
  { state, fresh }: Pick<EvaluateOptions, 'state' | 'fresh'>,
  { kind, identity, isOutside }: Work,
): Journal<Result> {
  const name = `${kind}-${hash('sha256', JSON.stringify(identity)).slice(0, 16)}.jsonl`;
  const file = join(state, 'evaluations', name);
  const remove = (): void => rmSync(file, { force: true });
  if (fresh) remove();
  mkdirSync(dirname(file), { recursive: true });
  const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];
  const results = new Map(lines.flatMap(entryOf<Result>));
  return {
    has: (key) => results.has(key),
    get: (key) => results.get(key),
    add(key, result) {
      results.set(key, result);
      appendFileSync(file, `\n${JSON.stringify([key, result])}`);
    },
    finish: () => (isOutside ? remove() : undefined),
  };
}

const PIPELINE_SOURCES = [
  '{core,functions}/**/*.ts',
  'cli/evaluate/{product,stages/*}.ts',
  'wrangler.toml',
  'package-lock.json',
];

/** Changes with the models, the lexicon and the pipeline's code. */
export async function pipelineIdentity({ models, state }: EvaluateOptions, graph: StoredGraph) {
  const sources = globSync(IS_INSTALLED ? 'lib/**/*.js' : PIPELINE_SOURCES, {
    cwd: ROOT,
    exclude: ['core/metrics/**'],
  }).sort();
  return {
    model: await checkedVersion(models ?? (await installedBundle(state))),
    graph: graph.folder,
    code: sources.map((file) => hash('sha256', readFileSync(join(ROOT, file)))),
  };
}
