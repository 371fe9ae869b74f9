/** The lexicon with Wikidata behind it. Wikidata's word comes first, and the lexicon's stands in an outage. */
import { drizzle } from 'drizzle-orm/d1';
import type { Entry } from '../../core/answer/labels.ts';
import type { Bindings } from '../env.ts';
import type { Described } from '../wikidata/api.ts';
import { lookupOf } from '../wikidata/lookup.ts';
import { fetchFirstProperties, storedProperties } from '../wikidata/properties.ts';
import { searchWikidata } from '../wikidata/search.ts';
import { isLive } from '../wikidata/settings.ts';
import { lexiconIn } from './lexicon.ts';
import type { Lexicon } from './lexicon.ts';
import { remembering } from './remembering.ts';

const NO_PROPERTIES = new Map<string, Described>();
const namesByProperties = new WeakMap<Map<string, Described>, Map<string, string[]>>();

function liveLexicon(env: Bindings, own: Lexicon): Lexicon {
  const lookup = lookupOf(env);
  const { searched } = lookup;
  let stored: Promise<Map<string, Described>> | undefined;
  const properties = () => (stored ??= storedProperties(env).catch(() => NO_PROPERTIES));

  return {
    search: own.search,

    async entries(ids) {
      const known = await properties();
      const described = await lookup.describe(ids.filter((id) => !searched.has(id) && !known.has(id)));
      const entries = new Map<string, Entry>();
      for (const id of ids) {
        const entry = searched.get(id) ?? known.get(id) ?? described.get(id);
        if (!entry) continue;
        const { label, description, datatype, redirect } = entry;
        entries.set(id, { label, description, datatype, ...(redirect && { redirect }) });
        if (redirect) entries.set(redirect, { label, description, datatype });
      }
      const unanswered = ids.filter((id) => !entries.has(id) && !described.has(id));
      return unanswered.length > 0 ? new Map([...entries, ...(await own.entries(unanswered))]) : entries;
    },

    // Imports ask for thousands, so the lexicon's come first here.
    async names(ids) {
      const names = await own.names(ids);
      for (const [id, described] of await lookup.describe(ids.filter((id) => !names.has(id)))) {
        if (described) names.set(id, described.names);
      }
      return names;
    },

    async propertyNames() {
      const known = await properties();
      if (!namesByProperties.has(known)) {
        const fetched = [...known].map(([id, { names }]): [string, string[]] => [id, names]);
        namesByProperties.set(known, fetched.length > 0 ? new Map(fetched) : await own.propertyNames());
      }
      return namesByProperties.get(known)!;
    },

    live: {
      outage: () => lookup.outage,

      widen: (texts, matches, { isBeingTyped = false } = {}) =>
        searchWikidata(lookup, texts, matches, isBeingTyped),

      async prepare() {
        if ((await properties()).size > 0) return;
        await fetchFirstProperties(env);
        stored = undefined;
      },
    },
  };
}

/** The lexicon that this server uses. Make one for each request, as it remembers the request's outage. */
export function lexiconOf(env: Bindings): Lexicon {
  const own = lexiconIn(drizzle(env.LEXICON));
  return isLive(env) ? liveLexicon(env, own) : remembering(own);
}
