import type { Bindings } from '../env.ts';
import { asGraphError } from '../graph/error.ts';
import { searchByStart } from './api.ts';
import { cacheOf } from './cache.ts';
import { queryWikidata } from './client.ts';
import { storedProperties } from './properties.ts';

const DEADLINE_MS = 5000;
/** Every visit to the page asks for the health, and must not spend the budget. */
const LIFE_MS = 30_000;

/** A sentence for each part of live Wikidata that is not working. */
export async function wikidataProblems(env: Bindings): Promise<string[]> {
  const causesOf = (check: Promise<unknown>): Promise<string[]> =>
    check.then(
      () => [],
      (error: unknown) => [`Graph: ${asGraphError(error).message}`],
    );
  const [services, names] = await Promise.all([
    cacheOf(env).one('health', LIFE_MS, async () => {
      const checks = [queryWikidata(env, 'ASK {}', DEADLINE_MS), searchByStart(env, 'Earth')];
      return [...new Set((await Promise.all(checks.map(causesOf))).flat())];
    }),
    storedProperties(env).then(
      ({ size }) => (size > 0 ? [] : ['Lexicon: Wikidata’s property names have not been fetched yet.']),
      () => ['Cache: its database cannot be read. Apply the migrations.'],
    ),
  ]);
  return [...services, ...names];
}
