/** What every part of the benchmark works with. Nothing here touches the state's own reviews. */
import { mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { hasText } from '../../core/dataset/clean.ts';
import { seededRandom, shuffled } from '../../core/dataset/random.ts';
import { InputError } from '../../core/errors.ts';
import { MAX_QUESTION_LENGTH } from '../../core/reply.ts';
import { questionsIn } from '../ask/file.ts';
import { ROOT } from '../paths.ts';
import { launch } from '../server/server.ts';
import type { Server, ServerOptions } from '../server/server.ts';
import { claimStorage } from '../server/storage.ts';
import type { Storage } from '../server/storage.ts';
import type { Figures } from './figures.ts';

const OWN_QUESTIONS = join(ROOT, 'data/questions/natural.jsonl');
const MIN_QUESTIONS = 30;

export interface Pair {
  question: string;
  query: string;
}

export interface Setup {
  state: string;
  models: string;
  /** At the sizes that the targets name, which takes a quarter of an hour. */
  full: boolean;
  /** All differ, so none is answered from the cache. */
  questions: string[];
  /** With gold queries. */
  pairs: Pair[];
  /** A new folder that lasts until the part ends. */
  scratch(): Promise<string>;
  report(message: string): void;
}

export type Part = (setup: Setup) => Promise<Partial<Figures>>;

export async function readQuestions(file = OWN_QUESTIONS): Promise<Pick<Setup, 'questions' | 'pairs'>> {
  const usable = (await questionsIn(file)).flatMap(({ question, sparql }) =>
    hasText(question) && question!.length < MAX_QUESTION_LENGTH ? [[question!.trim(), sparql] as const] : [],
  );
  const cases = shuffled([...new Map(usable)], seededRandom(1));
  if (cases.length < MIN_QUESTIONS)
    throw new InputError(`${file} has fewer than ${MIN_QUESTIONS} different questions.`);
  const pairs = cases.flatMap(([question, query]) => (query ? [{ question, query }] : []));
  return {
    questions: cases.map(([question]) => question),
    pairs: pairs.length >= MIN_QUESTIONS ? pairs : (await readQuestions()).pairs,
  };
}

/** Inside the state folder, since a server hard-links the state's lexicon into its storage. */
export async function withScratch<Result>(
  state: string,
  work: (scratch: Setup['scratch']) => Promise<Result>,
): Promise<Result> {
  const root = await mkdtemp(join(state, 'bench-'));
  return work(() => mkdtemp(join(root, 'state-'))).finally(() => rm(root, { recursive: true, force: true }));
}

export type Disposing = Server & AsyncDisposable;

export const disposing = (server: Server): Disposing => ({ ...server, [Symbol.asyncDispose]: server.close });

/** The whole product on the state's graph, with reviews of its own unless `reviews` names a folder. */
export async function startProduct(
  { state, models, scratch }: Setup,
  { reviews, ...options }: Partial<ServerOptions> & { reviews?: string } = {},
): Promise<Disposing> {
  const storage = (await claimStorage(reviews ?? (await scratch()))) as Storage;
  return disposing(await launch({ state, models, ...options }, storage));
}

/** Behind the same proxies as the product, and with the lexicon of `state`. */
export const startFloor = async ({ state, models }: Pick<Setup, 'state' | 'models'>): Promise<Disposing> =>
  disposing(await launch({ state, models, entry: 'cli/benchmark/floor-worker.ts' }));
