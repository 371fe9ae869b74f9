/** A word, a number or a single mark. Offsets count code points. */
export interface Token {
  text: string;
  start: number;
  end: number;
}

/** Tokens `first` to `last`, both included. */
export interface Span {
  first: number;
  last: number;
}

const WORD_PART = String.raw`[\p{L}\p{M}\p{N}]`;
// A dash is a sign only where it cannot be a hyphen: "-1.5", but not "1914-18".
const SIGN = String.raw`(?:(?<![\p{L}\p{M}\p{N})-])[-−+])?`;
const DIGITS = String.raw`(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|(?<![\p{L}\p{N}.])\.\d+`;
const NUMBER = String.raw`${SIGN}(?:${DIGITS})(?:e[-+]?\d+)?`;
const TOKEN = new RegExp(
  [
    // "3rd" and "3D" are words, but "1.5km" is a number and its unit.
    String.raw`\d+(?!e[-+]?\d)\p{L}${WORD_PART}*`,
    NUMBER,
    String.raw`(?<=[\p{L}\p{M}\p{N}.])['’]s(?!${WORD_PART})`,
    String.raw`${WORD_PART}+(?:(?:\+\+|#)(?!${WORD_PART}))?`,
    String.raw`[^\s\p{C}](?:[\p{M}\p{Emoji_Modifier}]|\u200d\p{Extended_Pictographic})*`,
  ].join('|'),
  'giu',
);

export const codePointLength = (text: string): number => [...text].length;

/** `tokenize` without the offsets, which cost more than the rest. */
export const tokenTexts = (text: string): string[] => text.match(TOKEN) ?? [];

/** The one tokenizer of the model, the lexicon and the BIO tags. */
export function tokenize(text: string): Token[] {
  let unit = 0;
  let end = 0;
  return Array.from(text.matchAll(TOKEN), ({ 0: word, index }) => {
    const start = end + codePointLength(text.slice(unit, index));
    end = start + codePointLength(word);
    unit = index + word.length;
    return { text: word, start, end };
  });
}

export interface Mention {
  text: string;
  start: number;
  end: number;
}

export function mentionOf(text: string, tokens: Token[], { first, last }: Span): Mention {
  const [start, end] = [tokens[first]!.start, tokens[last]!.end];
  return { text: [...text].slice(start, end).join(''), start, end };
}

export const overlaps = (a: Span, b: Span): boolean => a.first <= b.last && b.first <= a.last;

/** The tokens from offset `start` to offset `end`, if both lie on their edges. */
export function spanAt(tokens: Token[], start: number | null, end: number | null): Span | undefined {
  const first = tokens.findIndex((token) => token.start === start);
  const last = tokens.findIndex((token) => token.end === end);
  return first >= 0 && last >= first ? { first, last } : undefined;
}
