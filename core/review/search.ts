/** Finding an item or a property while its name is being typed. */
import { allWordsSearch, exactSearch, typoSearch } from '../lexicon/terms.ts';
import type { NameMatch } from '../model/link-features.ts';
import { fold, isContentWord, nameKey, wordsOf } from '../text/words.ts';

const MAX_RESULTS = 10;
/** One letter would merge a twentieth of the index. */
const MIN_PREFIX_LENGTH = 2;

const ID =
  /^(?:wd\w*:|p[sq]?:|Property:|<?(?:https?:\/\/)?(?:\w+\.)?wikidata\.org\/[^?#]*[/:])?([QP][1-9]\d*)(?:[?#].*|[/>])?$/i;

/** `Q42`, `wd:Q42`, or the address of its page or of the entity itself. */
export const idIn = (typed: string): string | undefined => ID.exec(typed.trim())?.[1]!.toUpperCase();

/** Full-text searches of the lexicon. The last word may be unfinished. */
export function itemSearches(typed: string): string[] {
  const words = wordsOf(typed);
  const last = words.at(-1);
  if (!last) return [];
  // The index's hashed terms start with 0.
  const isPrefix = last.length >= MIN_PREFIX_LENGTH && !last.startsWith('0');
  const before = allWordsSearch(words.slice(0, -1));
  const unfinished = isPrefix ? [before, `"${last}"*`].filter(Boolean).join(' AND ') : before;
  return [exactSearch(words), unfinished, allWordsSearch(words), typoSearch(words)].filter(
    (each) => each !== undefined,
  );
}

/** 0 for the very name, 1 for its start, 2 for the starts of some of its words, and 3 otherwise. */
function looseness(typed: string[], name: string[]): number {
  if (nameKey(name).startsWith(nameKey(typed))) return Number(nameKey(name) !== nameKey(typed));
  const wanted = typed.filter((word, at) => isContentWord(word) || at === typed.length - 1);
  return wanted.every((word) => name.some((other) => other.startsWith(word))) ? 2 : 3;
}

const best = (scored: { id: string; cost: number }[]): string[] =>
  [...new Set(scored.sort((a, b) => a.cost - b.cost).map(({ id }) => id))].slice(0, MAX_RESULTS);

// By looseness: how many times better known a match must be to pass a label that is the very name.
const ITEM_HANDICAPS = { label: [1, 8, 16], alias: [1.5, 80, 160] };
const PROPERTY_HANDICAPS = { label: [0, 4, 8], alias: [2, 16, 32] };
/** Among the few hundred best-known names, rank says little. */
const LEADING_RANKS = 500;

/** Misspellings are offered only when nothing matches. */
export function rankItems(typed: string, matches: NameMatch[]): string[] {
  const words = wordsOf(typed);
  const close = matches.flatMap(({ id, name, label, rank }) => {
    // "Beats" has the words of "the beat", which is more likely unfinished.
    const step = looseness(words, wordsOf(name)) || Number(fold(name) !== fold(typed.trim()));
    const handicap = ITEM_HANDICAPS[name === label ? 'label' : 'alias'][step];
    return handicap ? { id, cost: (rank + LEADING_RANKS) * handicap } : [];
  });
  return best(close.length > 0 ? close : matches.map(({ id, rank }) => ({ id, cost: rank })));
}

/** Each property's names, label first, as `wordsOf` gives them. */
export type PropertyWords = [id: string, names: string[][]][];

/** A property's number stands in for its rank: the older ones are the commoner. */
export function rankProperties(typed: string, properties: PropertyWords): string[] {
  const words = wordsOf(typed);
  if (words.length === 0) return [];
  return best(
    properties.flatMap(([id, names]) =>
      names.flatMap((name, at) => {
        const handicap = PROPERTY_HANDICAPS[at === 0 ? 'label' : 'alias'][looseness(words, name)];
        return handicap === undefined ? [] : { id, cost: Number(id.slice(1)) * handicap };
      }),
    ),
  );
}
