/** From what linkers call entities to Wikidata's items and their names, in batches. */
import * as z from 'zod/mini';
import type { NameMatch } from '../../core/model/link-features.ts';
import type { Bindings } from '../env.ts';
import { GraphError } from '../graph/error.ts';
import { lexiconOf } from '../lexicon/live.ts';
import { MAX_IDS } from '../wikidata/api.ts';
import { cacheOf, DAY } from '../wikidata/cache.ts';
import { callApi } from '../wikidata/client.ts';
import { lookupOf } from '../wikidata/lookup.ts';
import { apiOf, isLive } from '../wikidata/settings.ts';

const Entities = z.object({
  entities: z.record(
    z.string(),
    z.union([
      z.object({ missing: z.string() }),
      z.object({
        id: z.string().check(z.regex(/^Q[1-9]\d*$/)),
        sitelinks: z.object({ enwiki: z.object({ title: z.string() }) }),
      }),
    ]),
  ),
});

/** The API takes titles as plain text, so no accent or apostrophe has to be spelt as an IRI would. */
async function fetchItems(env: Bindings, titles: string[]): Promise<[string, string | null][]> {
  const parameters = {
    action: 'wbgetentities',
    sites: 'enwiki',
    titles: titles.join('|'),
    props: 'sitelinks',
    sitefilter: 'enwiki',
  };
  const entities = Object.values((await callApi(env, parameters, Entities)).entities);
  // A reply that accounts for fewer titles than were sent must not be cached as "no such article".
  if (entities.length < titles.length)
    throw new GraphError(502, 'Wikidata’s API left titles out of its reply.');
  const ids = new Map(
    entities.flatMap((each) => ('id' in each ? [[each.sitelinks.enwiki.title, each.id]] : [])),
  );
  return titles.map((title) => [title, ids.get(title) ?? null]);
}

/** `null` for a title that has no item. One request at most: titles beyond its 50 are left out. */
export async function itemsOfTitles(env: Bindings, titles: string[]): Promise<Map<string, string | null>> {
  if (titles.length === 0) return new Map();
  const [cache, distinct] = [cacheOf(env), [...new Set(titles)]];
  const keyOf = (title: string): string => `${apiOf(env)} title ${title}`;
  const cached = await cache.read<string | null>(distinct.map(keyOf));
  const missing = distinct.filter((title) => !cached.has(keyOf(title))).slice(0, MAX_IDS);
  const fetched = new Map(missing.length > 0 ? await fetchItems(env, missing) : []);
  await cache.write(
    [...fetched].map(([title, id]) => [keyOf(title), id]),
    DAY,
  );
  return new Map(distinct.map((title) => [title, cached.get(keyOf(title)) ?? fetched.get(title) ?? null]));
}

interface Item {
  names: string[];
  description?: string | null;
  /** The item that it was merged into. */
  redirect?: string;
}

async function described(env: Bindings, ids: string[]): Promise<Map<string, Item | null>> {
  if (isLive(env)) {
    const lookup = lookupOf(env);
    const items = await lookup.describe(ids);
    if (lookup.outage) throw lookup.outage;
    return items;
  }
  const lexicon = lexiconOf(env);
  const [names, entries] = await Promise.all([lexicon.names(ids), lexicon.entries(ids)]);
  return new Map([...names].map(([id, names]) => [id, { names, description: entries.get(id)?.description }]));
}

/** Every name of each item that the graph knows, under the id that it was asked by. */
export async function namesOfItems(env: Bindings, ids: string[]): Promise<Map<string, NameMatch[]>> {
  const items = ids.length > 0 ? await described(env, [...new Set(ids)]) : [];
  return new Map(
    [...items].map(([asked, item]) => {
      const { names = [], description = null, redirect: id = asked } = item ?? {};
      return [asked, names.map((name) => ({ id, name, label: names[0]!, description, rank: 0 }))];
    }),
  );
}
