import type { SearchReply } from '../../core/review/api.ts';
import { idIn, itemSearches, rankItems, rankProperties } from '../../core/review/search.ts';
import type { PropertyWords } from '../../core/review/search.ts';
import { wordsOf } from '../../core/text/words.ts';
import type { Lexicon } from '../lexicon/lexicon.ts';

/** The full-text index holds only items. Properties are few, so an isolate keeps their names. */
let properties: { names: Map<string, string[]>; words: PropertyWords } | undefined;

async function idsFor(lexicon: Lexicon, typed: string, type: 'item' | 'property'): Promise<string[]> {
  if (type === 'item') {
    const own = (await lexicon.search(itemSearches(typed))).flat();
    const [matches = own] = (await lexicon.live?.widen([typed], [own], { isBeingTyped: true })) ?? [];
    return rankItems(typed, matches);
  }
  const names = properties && !lexicon.live ? properties.names : await lexicon.propertyNames();
  if (names !== properties?.names)
    properties = { names, words: [...names].map(([id, each]) => [id, each.map(wordsOf)]) };
  return rankProperties(typed, properties.words);
}

/** An id that the lexicon lacks is still offered, since the lexicon may hold only part of Wikidata. */
export async function search(
  lexicon: Lexicon,
  typed: string,
  type: 'item' | 'property',
): Promise<SearchReply> {
  const id = idIn(typed);
  const given = id?.startsWith(type === 'item' ? 'Q' : 'P') ? [id] : [];
  const ids = [...new Set([...given, ...(await idsFor(lexicon, typed, type))])];
  const outage = lexicon.live?.outage();
  if (outage && ids.length === 0) throw outage;
  const entries = await lexicon.entries(ids);
  return ids.map((each) => ({
    id: each,
    ...(entries.get(each) ?? { label: each, description: 'not in this server’s lexicon', datatype: null }),
  }));
}
