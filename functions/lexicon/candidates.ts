import { candidatesFor, searchesFor } from '../../core/model/link-features.ts';
import type { Candidate } from '../../core/model/link-features.ts';
import type { Lexicon } from './lexicon.ts';

/** The entities that each mention may name. Give the likeliest mentions first. */
export async function findCandidates(lexicon: Lexicon, mentions: string[]): Promise<Candidate[][]> {
  const searches = mentions.map(searchesFor);
  const distinct = [...new Set(searches.flat())];
  const found = await lexicon.search(distinct);
  const matches = new Map(distinct.map((search, at) => [search, found[at]!]));
  // Most names are found by several of their mention's searches.
  const own = searches.map((each) => [
    ...new Map(each.flatMap((search) => matches.get(search)!).map((match) => [match.rank, match])).values(),
  ]);
  const all = (await lexicon.live?.widen(mentions, own)) ?? own;
  return mentions.map((mention, at) => candidatesFor(mention, all[at]!));
}
