/** Cached look-ups in Wikidata for one request. They never fail: they give what they have, and note the outage. */
import type { Entry } from '../../core/answer/labels.ts';
import type { Hit } from '../../core/lexicon/merge.ts';
import { isEntityId } from '../../core/wikidata.ts';
import type { Bindings } from '../env.ts';
import { asGraphError } from '../graph/error.ts';
import type { GraphError } from '../graph/error.ts';
import { describe, MAX_IDS, searchByStart, searchByWords } from './api.ts';
import type { Described } from './api.ts';
import { cacheOf, DAY } from './cache.ts';
import { apiOf } from './settings.ts';

/** A large import must not spend the minute's budget on names. */
const MAX_BATCHES = 10;

export interface Lookup {
  /** The first failure. After it only the cache is read, so an outage costs one deadline. */
  outage?: GraphError;
  /** What `byStart` has found needs no `describe`. */
  searched: Map<string, Entry>;
  byStart(searches: string[]): Promise<Map<string, Hit[]>>;
  byWords(searches: string[]): Promise<Map<string, string[]>>;
  describe(ids: string[]): Promise<Map<string, Described | null>>;
}

export function lookupOf(env: Bindings): Lookup {
  const cache = cacheOf(env);

  /** `requestsFor` fetches what the cache lacks, side by side. */
  async function through<Value>(
    kind: string,
    wanted: string[],
    requestsFor: (missing: string[]) => Promise<[string, Value][]>[],
  ): Promise<Map<string, Value>> {
    const keyOf = (each: string): string => `${apiOf(env)} ${kind} ${each}`;
    const distinct = [...new Set(wanted)];
    const cached = await cache.read<Value>(distinct.map(keyOf));
    const missing = distinct.filter((each) => !cached.has(keyOf(each)));
    const requests = (lookup.outage ? [] : requestsFor(missing)).map((request) =>
      request.catch((error: unknown) => {
        const outage = asGraphError(error);
        lookup.outage ??= outage;
        return [];
      }),
    );
    const fetched = (await Promise.all(requests))
      .flat()
      .map(([each, value]): [string, Value] => [keyOf(each), value]);
    await cache.write(fetched, DAY);
    const values = new Map([...cached, ...fetched]);
    return new Map(
      distinct.flatMap((each) => (values.has(keyOf(each)) ? [[each, values.get(keyOf(each))!]] : [])),
    );
  }

  const searching =
    <Value>(kind: string, search: (env: Bindings, text: string) => Promise<Value>) =>
    (searches: string[]) =>
      through<Value>(kind, searches, (missing) =>
        missing.map(async (text): Promise<[string, Value][]> => [[text, await search(env, text)]]),
      );

  const lookup: Lookup = {
    searched: new Map(),
    async byStart(searches) {
      const found = await searching('start', searchByStart)(searches);
      for (const hit of [...found.values()].flat()) lookup.searched.set(hit.id, { ...hit, datatype: null });
      return found;
    },
    byWords: searching('words', searchByWords),
    describe: (ids) =>
      through('entity', ids.filter(isEntityId), (missing) =>
        Array.from({ length: Math.min(MAX_BATCHES, Math.ceil(missing.length / MAX_IDS)) }, (_, batch) =>
          describe(env, missing.slice(batch * MAX_IDS, (batch + 1) * MAX_IDS)),
        ),
      ),
  };
  return lookup;
}
