import type { SearchReply } from '../../core/review/api.ts';
import { idIn, itemSearches, rankItems, rankProperties } from '../../core/review/search.ts';
import type { PropertyWords } from '../../core/review/search.ts';
import { wordsOf } from '../../core/text/words.ts';
import type { Lexicon } from '../lexicon/lexicon.ts';

/** The full-text index holds only items. Properties are few, so an isolate keeps their names. */
let properties: PropertyWords | undefined;

async function idsFor(lexicon: Lexicon, typed: string, type: 'item' | 'property'): Promise<string[]> {
  if (type === 'item') return rankItems(typed, (await lexicon.search(itemSearches(typed))).flat());
  properties ??= [...(await lexicon.propertyNames())].map(([id, names]) => [id, names.map(wordsOf)]);
  return rankProperties(typed, properties);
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
  const entries = await lexicon.entries(ids);
  return ids.map((each) => ({
    id: each,
    ...(entries.get(each) ?? { label: each, description: 'not in this server’s lexicon', datatype: null }),
  }));
}
