/** Finds the properties whose names share words with a question. This lets the model choose ones that it never saw. */
import { isContentWord, wordsOf } from '../text/words.ts';

export const MAX_OVERLAPS = 32;
export const OVERLAP_FEATURES = 6;
export const HINTS = 8;

/** A word in more names than this, such as "ID", counts towards a match but starts none. */
const MAX_NAMES_PER_WORD = 400;

export interface Overlap {
  property: string;
  features: number[];
  /** The question's tokens that the name accounts for. */
  tokens: number[];
}

interface Name {
  property: string;
  isLabel: boolean;
  words: string[];
}

/** Crude, so that "directed" meets "director". A match on the stem alone counts for less. */
const stemOf = (word: string): string => word.replace(/(?<=...)(ed|er|ing|e)$/, '').slice(0, 6);

/** `namesByProperty` gives each property's label first. */
export function overlapFinder(namesByProperty: Iterable<[string, string[]]>): (words: string[]) => Overlap[] {
  const namesByStem = new Map<string, Name[]>();
  for (const [property, names] of namesByProperty) {
    names.forEach((text, at) => {
      const name = { property, isLabel: at === 0, words: wordsOf(text) };
      for (const stem of new Set(name.words.filter(isContentWord).map(stemOf))) {
        const known = namesByStem.get(stem);
        if (known) known.push(name);
        else namesByStem.set(stem, [name]);
      }
    });
  }

  return (words) => {
    const stems = words.map(stemOf);
    const phrase = ` ${words.filter(Boolean).join(' ')} `;
    const postings = [...new Set(stems)].map((stem) => namesByStem.get(stem) ?? []);
    const best = new Map<string, Overlap & { score: number }>();
    for (const name of new Set(postings.filter((names) => names.length <= MAX_NAMES_PER_WORD).flat())) {
      const tokens: number[] = [];
      let [found, total] = [0, 0];
      for (const word of name.words) {
        // Weights ignore how rare a word is, so they mean the same in a small lexicon and a large one.
        const weight = isContentWord(word) && word !== 'id' ? 1 : 0.3;
        const same = words.indexOf(word);
        const at = same >= 0 ? same : stems.indexOf(stemOf(word));
        total += weight;
        if (at < 0) continue;
        found += same >= 0 ? weight : 0.75 * weight;
        if (isContentWord(word)) tokens.push(at);
      }
      const share = found / total;
      if (share < 0.3) continue;
      const isPhrase = Number(share === 1 && phrase.includes(` ${name.words.join(' ')} `));
      const isLabel = Number(name.isLabel);
      const score = 2 * share + 0.4 * found + 0.3 * isPhrase + 0.2 * isLabel;
      if (score <= (best.get(name.property)?.score ?? 0)) continue;
      const features = [share, Number(share === 1), isPhrase, isLabel, found / 3, (total - found) / 3];
      best.set(name.property, { property: name.property, features, tokens, score });
    }
    return [...best.values()].sort((a, b) => b.score - a.score).slice(0, MAX_OVERLAPS);
  };
}

/** 1 for a token in most of a name. In a whole one, 2, 4 or 6 by the name's length, and one more for a label. */
export function hintFor(token: number, overlaps: Overlap[]): number {
  const hints = overlaps
    .filter(({ tokens }) => tokens.includes(token))
    .map(({ tokens, features: [share, isWhole, , isLabel] }) =>
      isWhole ? 2 * Math.min(new Set(tokens).size, 3) + isLabel! : Number(share! >= 0.7),
    );
  return Math.max(0, ...hints);
}
