import { tokenTexts } from '../text/tokens.ts';
import { isContentWord, wordOf, wordsOf } from '../text/words.ts';
import type { Candidate } from './link-features.ts';

// "York" is not short for "New York", as "Einstein" is for "Albert Einstein".
const DISTINGUISHING_WORDS = new Set(
  wordsOf('new old north south east west northern southern eastern western central equatorial upper lower'),
);

/** Whether the mention is this entity's name, misspelt or shortened as people do, and not just like it. */
export function isNameOf(mention: string, { kind, name }: Candidate): boolean {
  if (kind !== 'part') return kind !== 'loose';
  const [written, whole] = [wordsOf(mention), wordsOf(name.replace(/,? [JS]r\.?$| ?\(.*\)$/, ''))];
  const omitted = whole.filter((word) => !written.includes(word));
  if (omitted.some((word) => DISTINGUISHING_WORDS.has(word))) return false;
  // Words in another order or left out of the middle, or a surname: not "Martin Luther" for "Martin Luther King",
  // nor "Chicago" for "University of Chicago".
  const keepsEnds = written.includes(whole[0]!) && written.includes(whole.at(-1)!);
  return keepsEnds || (written.at(-1) === whole.at(-1) && omitted.every(isContentWord));
}

export const isProperName = (mention: string): boolean =>
  /\p{Ll}/u.test(mention) &&
  tokenTexts(mention).every((token) => !isContentWord(wordOf(token)) || !/^\p{Ll}/u.test(token));
