import { distance } from 'fastest-levenshtein';
import { isContentWord, nameKey } from './words.ts';

/** One letter changed, added, dropped or swapped with its neighbour. A changed digit is another name. */
export function isTypo(a: string, b: string): boolean {
  if (a === b || Math.abs(a.length - b.length) > 1 || a.replace(/\D/g, '') !== b.replace(/\D/g, ''))
    return false;
  let at = 0;
  while (a[at] === b[at]) at++;
  const swapped = a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
  return swapped || distance(a, b) === 1;
}

/** 1 for the same word, less for a misspelling or another ending, 0 otherwise. */
export function wordSimilarity(a: string, b: string): number {
  if (a === b) return 1;
  const [shorter, longer] = [Math.min(a.length, b.length), Math.max(a.length, b.length)];
  if (shorter < 3 || longer < 4 || /\d/.test(a + b)) return 0;
  if ((shorter >= 4 || a[0] === b[0]) && isTypo(a, b)) return shorter >= 4 ? 0.85 : 0.6;
  if (shorter >= 7 && distance(a, b) <= 2) return 0.75;
  let shared = 0;
  while (shared < shorter && a[shared] === b[shared]) shared++;
  return shared >= 4 && shared >= shorter - 2 && shared >= longer / 2 ? 0.7 : 0;
}

const weightOf = (word: string): number => (isContentWord(word) ? Math.min(word.length, 6) + 2 : 1);

/** The share of `words` that `others` hold, in any order and each once. Function words count little. */
export function coverage(words: string[], others: string[]): number {
  const unused = [...others];
  let [found, total] = [0, 0];
  for (const word of words) {
    const similarities = unused.map((other) => wordSimilarity(word, other));
    const best = Math.max(0, ...similarities);
    if (best > 0) unused.splice(similarities.indexOf(best), 1);
    found += weightOf(word) * best;
    total += weightOf(word);
  }
  return total && found / total;
}

export function spellingSimilarity(a: string[], b: string[]): number {
  const [keyA, keyB] = [nameKey(a), nameKey(b)];
  return 1 - distance(keyA, keyB) / Math.max(keyA.length, keyB.length, 1);
}

export const initialsOf = (words: string[]): string =>
  words
    .filter(isContentWord)
    .map((word) => word[0])
    .join('');
