/** What to send to Wikidata's searches for a mention. Unlike the lexicon, they forgive only case and accents. */
import { isContentWord, wordOf } from '../text/words.ts';
import { MIN_TYPO_LENGTH } from './terms.ts';

/** No label is longer, and the full-text search refuses over 300 characters. */
const MAX_NAME_LENGTH = 250;
const MAX_WORDS = 8;

const singular = (word: string): string =>
  word.replace(/(?<=...)ies$/, 'y').replace(/(?<=ch|sh|ss|x)es$|(?<=..[^sui])s$/, '');

/** The mention as it is written, then without an article, a possessive or a plural: "the cities of Peru". */
export function spellingsOf(mention: string): string[] {
  // Searches ignore case, so one spelling serves all in the cache.
  const written = mention
    .toLowerCase()
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replaceAll('’', "'")
    .trim();
  if (written.length > MAX_NAME_LENGTH || !/[\p{L}\p{N}]/u.test(written)) return [];
  const bare = written.replace(/^(the|an?) /, '').replace(/'s?$/, '');
  const plain = bare.replace(/\p{L}+(?= (of|in) |$)/u, singular);
  return [...new Set([written, plain])].filter(Boolean);
}

/** All the words, with a typo allowed in long ones. They hold only lower-case letters and digits, and so no syntax. */
export function fuzzySearch(mention: string): string {
  const words =
    mention
      .toLowerCase()
      .replace(/['’]s\b/g, '')
      .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]{0,29}/gu) ?? [];
  return [...new Set(words.filter((word) => isContentWord(wordOf(word))))]
    .slice(0, MAX_WORDS)
    .map((word) => (word.length >= MIN_TYPO_LENGTH - 1 && !/\d/.test(word) ? `${word}~1` : word))
    .join(' ');
}
