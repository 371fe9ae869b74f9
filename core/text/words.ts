import { tokenTexts } from './tokens.ts';

// Letters that Unicode does not decompose into a base and an accent.
const PLAIN_LETTERS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  þ: 'th',
  ı: 'i',
};

/** Lower case without accents. */
export const fold = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}\p{Lm}]/gu, '')
    .replace(/[ßæœøłđðþı]/g, (letter) => PLAIN_LETTERS[letter]!);

/** Gives a noun and its plural one spelling, which need not be a word: "movie" and "movies" are "movy". */
function singular(word: string): string {
  if (word.length <= 3) return word;
  return word
    .replace(/(?<![su])s$/, '')
    .replace(/(?<=..)ie$/, 'y')
    .replace(/(?<=ch|sh|ss|x|..o|..us)e$/, '');
}

/** What a token adds to a name: nothing for punctuation, "the" and a possessive. */
export function wordOf(token: string): string {
  if (/^['’]s$/i.test(token)) return '';
  if (token === '&') return 'and';
  const word = /^[a-z\d]+$/i.test(token)
    ? token.toLowerCase()
    : fold(token)
        .replace('#', 'sharp')
        .replace('++', 'plusplus')
        .replace(/[^\p{L}\p{N}]/gu, '');
  return word === 'the' ? '' : singular(word);
}

export const wordsOf = (text: string): string[] => tokenTexts(text).map(wordOf).filter(Boolean);

/** Names that differ only in case, accents, plurals, possessives, spacing or punctuation share a key. */
export const nameKey = (words: string[]): string => words.join('');

const FUNCTION_WORDS = new Set(
  wordsOf(
    `a an and are as at be been by did do does for from had has have how in into is it its me of on or s
     that their there these this to was were what when where which who whom whose with`,
  ),
);

export const isContentWord = (word: string): boolean => word !== '' && !FUNCTION_WORDS.has(word);
