/** A question as the encoder reads it, in training and in serving alike. */
import { Tokenizer } from '@huggingface/tokenizers';
import { tokenize } from '../text/tokens.ts';
import type { Token } from '../text/tokens.ts';
import { wordOf } from '../text/words.ts';
import { hintFor } from './property-overlap.ts';
import type { Overlap } from './property-overlap.ts';

/** Bounds the encoder's time and memory. A usual question has 15. */
export const MAX_PIECES = 128;
const MAX_PIECES_PER_TOKEN = 6;
const MAX_CACHED_WORDS = 10_000;

export interface WordPieces {
  of(text: string): number[];
  opening: number;
  closing: number;
  unknown: number;
}

export interface Question {
  text: string;
  /** Without the closing mark, which people type or not as they please. */
  tokens: Token[];
  /** `wordOf` each token. */
  words: string[];
}

export interface EncoderInput {
  pieces: number[];
  /** The encoder is uncased, so each piece is told its token's letter case. */
  cases: number[];
  /** How fully its token takes part in a property's name. */
  hints: number[];
  /** For each piece, 1 + the index of its token, or 0 for the pieces that stand for the whole question. */
  owners: number[];
}

export function wordPieces(tokenizerJson: object): WordPieces {
  const tokenizer = new Tokenizer(tokenizerJson, {});
  const [opening, closing] = tokenizer.encode('').ids as [number, number];
  // No piece reaches across a space, and the same words come again and again.
  const cached = new Map<string, number[]>();
  function piecesOf(word: string): number[] {
    if (cached.size >= MAX_CACHED_WORDS) cached.clear();
    if (!cached.has(word)) cached.set(word, tokenizer.encode(word, { add_special_tokens: false }).ids);
    return cached.get(word)!;
  }
  return {
    opening,
    closing,
    unknown: tokenizer.token_to_id('[UNK]')!,
    of: (text) => text.split(' ').flatMap(piecesOf),
  };
}

export function readQuestion(text: string): Question {
  const all = tokenize(text);
  const tokens = all.slice(0, all.findLastIndex((token) => !/^[?.!？]$/.test(token.text)) + 1);
  return { text, tokens, words: tokens.map((token) => wordOf(token.text)) };
}

function letterCase(token: string): number {
  if (!/\p{Lu}/u.test(token)) return 0;
  return /\p{Ll}/u.test(token) || token.length === 1 ? 1 : 2;
}

export function encoderInput(
  { text, tokens }: Question,
  vocabulary: WordPieces,
  overlaps: Overlap[] = [],
): EncoderInput {
  const isShouted = !/\p{Ll}/u.test(text);
  const input = { pieces: [vocabulary.opening], cases: [0], hints: [0], owners: [0] };
  const add = (piece: number, letters: number, hint: number, owner: number): void => {
    input.hints.push(hint);
    input.pieces.push(piece);
    input.cases.push(letters);
    input.owners.push(owner);
  };
  tokens.forEach((token, at) => {
    const pieces = vocabulary.of(token.text.replace('’', "'")).slice(0, MAX_PIECES_PER_TOKEN);
    // The normalizer deletes some characters, and every token needs a vector.
    if (pieces.length === 0) pieces.push(vocabulary.unknown);
    const [letters, hint] = [isShouted ? 0 : letterCase(token.text), hintFor(at, overlaps)];
    for (const piece of pieces) add(piece, letters, hint, at + 1);
  });
  add(vocabulary.closing, 0, 0, 0);
  return input;
}
