import { placeOfDemonym } from '../../core/lexicon/demonyms.ts';
import { candidatesFor, searchesFor } from '../../core/model/link-features.ts';
import type { Candidate, NameMatch } from '../../core/model/link-features.ts';
import type { Lexicon } from './lexicon.ts';

async function matchesFor(lexicon: Lexicon, texts: string[]): Promise<NameMatch[][]> {
  const searches = texts.map(searchesFor);
  const distinct = [...new Set(searches.flat())];
  const found = await lexicon.search(distinct);
  const matches = new Map(distinct.map((search, at) => [search, found[at]!]));
  // Most names are found by several of their mention's searches.
  const own = searches.map((each) => [
    ...new Map(each.flatMap((search) => matches.get(search)!).map((match) => [match.rank, match])).values(),
  ]);
  return (await lexicon.live?.widen(texts, own)) ?? own;
}

/** The entities that each mention may name. Give the likeliest mentions first. */
export async function findCandidates(lexicon: Lexicon, mentions: string[]): Promise<Candidate[][]> {
  const places = mentions.map(placeOfDemonym);
  const texts = [...mentions, ...places.filter((place) => place !== undefined)];
  const matches = await matchesFor(lexicon, texts);
  return mentions.map((mention, at) => {
    const namesakes = places[at]
      ? matches[texts.indexOf(places[at])]!.filter(({ name }) => name === places[at])
      : [];
    const [place] = namesakes.sort((a, b) => a.rank - b.rank);
    return candidatesFor(mention, [
      ...(place ? [{ ...place, name: mention, isDemonym: true }] : []),
      ...matches[at]!,
    ]);
  });
}
