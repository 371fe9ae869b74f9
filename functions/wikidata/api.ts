/** The three calls to Wikidata's Action API. */
import * as z from 'zod/mini';
import type { Entry } from '../../core/answer/labels.ts';
import { lexiconEntry } from '../../core/dump/lexicon-entry.ts';
import type { Hit } from '../../core/lexicon/merge.ts';
import { isEntityId } from '../../core/wikidata.ts';
import type { Bindings } from '../env.ts';
import { GraphError } from '../graph/error.ts';
import { callApi } from './client.ts';

/** One more is an error. */
export const MAX_IDS = 50;
const HITS_BY_START = '20';
const HITS_BY_WORDS = '10';

export interface Described extends Entry {
  /** Label first. */
  names: string[];
}

const Id = z.string().check(z.refine(isEntityId));
const text = z.optional(z.string());
const Term = z.object({ value: z.string() });
/** PHP writes an empty map as `[]`. */
const inLanguages = <Value>(value: z.ZodMiniType<Value>) =>
  z.optional(
    z.union([
      z.object({ en: z.optional(value), mul: z.optional(value) }),
      z.pipe(
        z.tuple([]),
        z.transform(() => ({})),
      ),
    ]),
  );

const ByStart = z.object({
  search: z.array(
    z.object({ id: Id, label: text, description: text, match: z.object({ text: z.string() }) }),
  ),
});
const ByWords = z.object({ query: z.object({ search: z.array(z.object({ title: Id })) }) });
const Entities = z.object({
  entities: z.record(
    z.string(),
    z.object({
      id: Id,
      datatype: text,
      labels: inLanguages(Term),
      aliases: inLanguages(z.array(Term)),
      descriptions: inLanguages(Term),
    }),
  ),
});

/** Items with a label or alias that starts with `search`, the best first. */
export async function searchByStart(env: Bindings, search: string): Promise<Hit[]> {
  const parameters = {
    action: 'wbsearchentities',
    search,
    language: 'en',
    uselang: 'en',
    limit: HITS_BY_START,
  };
  return (await callApi(env, parameters, ByStart)).search.map(({ id, label, description, match }) => ({
    id,
    name: match.text,
    label: label ?? match.text,
    description: description ?? null,
  }));
}

/** The full-text search gives only ids. `srsearch` is read as search syntax. */
export async function searchByWords(env: Bindings, srsearch: string): Promise<string[]> {
  const parameters = {
    action: 'query',
    list: 'search',
    srsearch,
    srnamespace: '0',
    srlimit: HITS_BY_WORDS,
    srprop: '',
  };
  return (await callApi(env, parameters, ByWords)).query.search.map(({ title }) => title);
}

/** `null` for an id that is deleted or has no English or `mul` name. One malformed id would fail them all. */
export async function describe(env: Bindings, ids: string[]): Promise<[string, Described | null][]> {
  const props = 'labels|aliases|descriptions|datatype';
  const parameters = { action: 'wbgetentities', ids: ids.join('|'), props, languages: 'en|mul' };
  const { entities } = await callApi(env, parameters, Entities);
  return ids.map((asked) => {
    // A redirect and its target, asked for together, may come back as one entry.
    const entity = entities[asked] ?? Object.values(entities).find(({ id }) => id === asked);
    if (!entity) throw new GraphError(502, `Wikidata’s API left ${asked} out of its reply.`);
    const { id, names, description, datatype } = lexiconEntry(entity);
    const redirect = id === asked ? undefined : id;
    return [
      asked,
      names[0] || redirect ? { label: names[0] ?? id, names, description, datatype, redirect } : null,
    ];
  });
}
