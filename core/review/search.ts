/** Finding an item or a property while its name is being typed. */
import { allWordsSearch, exactSearch, typoSearch } from '../lexicon/terms.ts';
import type { NameMatch } from '../model/link-features.ts';
import { isContentWord, nameKey, wordsOf } from '../text/words.ts';

export const MAX_RESULTS = 10;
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

/** An item must be this many times better known to pass one that is named exactly. */
const HANDICAPS = [1, 20, 40, 2000];

export function rankItems(typed: string, matches: NameMatch[]): string[] {
  const words = wordsOf(typed);
  // Among the few hundred best-known names, rank says little.
  const cost = ({ name, rank }: NameMatch): number =>
    (rank + 500) * HANDICAPS[looseness(words, wordsOf(name))]!;
  return best(matches.map((match) => ({ id: match.id, cost: cost(match) })));
}

/** Each property's names, label first, as `wordsOf` gives them. */
export type PropertyWords = [id: string, names: string[][]][];

/** Closer matches first, a label before an alias, then the older property, which is usually the commoner. */
export function rankProperties(typed: string, properties: PropertyWords): string[] {
  const words = wordsOf(typed);
  if (words.length === 0) return [];
  return best(
    properties.flatMap(([id, names]) => {
      const step = Math.min(...names.map((name, at) => 2 * looseness(words, name) + Math.sign(at)));
      return step < 6 ? { id, cost: step * 1e6 + Number(id.slice(1)) } : [];
    }),
  );
}
