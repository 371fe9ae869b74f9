/** What every linker gives, built in or outside. */
import { codePointLength } from '../text/tokens.ts';
import type { Mention } from '../text/tokens.ts';

export interface Annotation extends Mention {
  /** A Wikidata item. */
  id: string;
  /** Higher is surer. The scores of two linkers cannot be compared. */
  score: number;
}

function startsOf(text: string, part: string): number[] {
  const wanted = part.toLowerCase();
  return [...Array(text.length).keys()].filter(
    (at) => text.slice(at, at + part.length).toLowerCase() === wanted,
  );
}

/**
 * Finds a linker's words in the question, nearest to where it says they are. No linker states the unit of its
 * offsets, and Falcon gives none.
 */
export function locate(question: string, words: string, near = 0): Mention | undefined {
  const [at] = startsOf(question, words).sort((a, b) => Math.abs(a - near) - Math.abs(b - near));
  if (at === undefined || words === '') return undefined;
  const [text, start] = [question.slice(at, at + words.length), codePointLength(question.slice(0, at))];
  return { text, start, end: start + codePointLength(text) };
}
