/** The terms under which the lexicon's full-text index files a name, and the searches that find it again. */
import { isContentWord, nameKey } from '../text/words.ts';

/** Below this length, one changed letter is more often another name than a slip. */
export const MIN_TYPO_LENGTH = 5;
const MAX_SEARCH_WORDS = 8;

/** FNV-1a. A collision costs one useless row: every match is compared again. */
export function hashNumber(text: string): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);
  return value >>> 0;
}

export const hash = (text: string): string => hashNumber(text).toString(36);

const exactTerm = (key: string): string => `0k${hash(key)}`;

/**
 * One typo spoils at most one third of a name, so a name of `length` is filed three times, each without a third.
 * The gaps overlap by a letter, for two letters swapped across a border.
 */
function gappedTerms(key: string, length: number): string[] {
  return [0, 1, 2].map((third) => {
    const before = Math.floor((length * third) / 3);
    const after = Math.max(0, length - Math.floor((length * (third + 1)) / 3) - 1);
    return `0g${hash(`${length} ${key.slice(0, before)} ${key.slice(key.length - after)}`)}`;
  });
}

export function indexTerms(words: string[]): string {
  const key = nameKey(words);
  const gapped = key.length >= MIN_TYPO_LENGTH ? gappedTerms(key, key.length) : [];
  return [exactTerm(key), ...gapped, ...words.filter(isContentWord)].join(' ');
}

// Words hold only letters and digits, so quoting them is enough to keep FTS5's operators out.
const all = (terms: string[]): string => terms.map((term) => `"${term}"`).join(' AND ');

export const exactSearch = (words: string[]): string => all([exactTerm(nameKey(words))]);

export function typoSearch(words: string[]): string | undefined {
  const key = nameKey(words);
  if (key.length < MIN_TYPO_LENGTH - 1) return undefined;
  const lengths = [key.length - 1, key.length, key.length + 1].filter((length) => length >= MIN_TYPO_LENGTH);
  return lengths.flatMap((length) => gappedTerms(key, length).map((term) => all([term]))).join(' OR ');
}

const searchWords = (words: string[]): string[] =>
  [...new Set(words.filter(isContentWord))].slice(0, MAX_SEARCH_WORDS);

/** Names that hold every word: "Obama" finds "Barack Obama". */
export function allWordsSearch(words: string[]): string | undefined {
  return all(searchWords(words)) || undefined;
}

/** Names that hold all the words but one. */
export function mostWordsSearch(words: string[]): string | undefined {
  const wanted = searchWords(words);
  if (wanted.length < 3) return undefined;
  return wanted.map((_, left) => `(${all(wanted.toSpliced(left, 1))})`).join(' OR ');
}
