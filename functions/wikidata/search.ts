/** From mentions to Wikidata's items: one round of searches, and a second only for a name that the first missed. */
import { mergeMatches } from '../../core/lexicon/merge.ts';
import type { Hit } from '../../core/lexicon/merge.ts';
import { fuzzySearch, spellingsOf } from '../../core/lexicon/spellings.ts';
import { candidatesFor } from '../../core/model/link-features.ts';
import type { NameMatch } from '../../core/model/link-features.ts';
import { isNameOf } from '../../core/model/look-alikes.ts';
import { isContentWord, wordsOf } from '../../core/text/words.ts';
import type { Lookup } from './lookup.ts';

const MAX_SECOND_SEARCHES = 3;

/** Mentions come likeliest first. One that shares a word with a likelier, known name is only another cut of it. */
function missedNames(mentions: string[], matches: NameMatch[][]): string[] {
  const known = new Set<string>();
  const missed: string[] = [];
  for (const [at, mention] of mentions.entries()) {
    const words = wordsOf(mention).filter(isContentWord);
    if (candidatesFor(mention, matches[at]!).some((candidate) => isNameOf(mention, candidate))) {
      for (const word of words) known.add(word);
    } else if (!words.some((word) => known.has(word))) missed.push(mention);
  }
  return missed.slice(0, MAX_SECOND_SEARCHES);
}

async function searchFuzzily(lookup: Lookup, mentions: string[]): Promise<Map<string, Hit[]>> {
  const found = await lookup.byWords(mentions.flatMap((mention) => fuzzySearch(mention) || []));
  const described = await lookup.describe([...found.values()].flat());
  const hitsOf = (id: string): Hit[] => {
    const { names, label, description, redirect } = described.get(id) ?? {};
    return (names ?? []).map((name) => ({
      id: redirect ?? id,
      name,
      label: label!,
      description: description!,
    }));
  };
  return new Map(
    mentions.map((mention) => [mention, (found.get(fuzzySearch(mention)) ?? []).flatMap(hitsOf)]),
  );
}

/** Each mention's matches in Wikidata and in the lexicon (`own`), ranked as one list. */
export async function searchWikidata(
  lookup: Lookup,
  mentions: string[],
  own: NameMatch[][],
  isBeingTyped: boolean,
): Promise<NameMatch[][]> {
  const spellings = mentions.map((mention) => spellingsOf(mention).slice(0, isBeingTyped ? 1 : undefined));
  const found = await lookup.byStart(spellings.flat());
  const lists = spellings.map((each) => each.map((spelling) => found.get(spelling) ?? []));
  const matches = lists.map((each, at) => mergeMatches(each, own[at]!));
  const more = await searchFuzzily(lookup, isBeingTyped ? [] : missedNames(mentions, matches));
  return mentions.map((mention, at) =>
    more.has(mention) ? mergeMatches([...lists[at]!, more.get(mention)!], own[at]!) : matches[at]!,
  );
}
