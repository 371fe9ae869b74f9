/** Entity candidates for a mention, and what the ranker is told of each. Nothing here identifies an entity. */
import {
  allWordsSearch,
  exactSearch,
  MIN_TYPO_LENGTH,
  mostWordsSearch,
  typoSearch,
} from '../lexicon/terms.ts';
import { coverage, isTypo, spellingSimilarity } from '../text/similarity.ts';
import { tokenize } from '../text/tokens.ts';
import { fold, isContentWord, nameKey, wordOf, wordsOf } from '../text/words.ts';
import type { WordPieces } from './input.ts';

export const MAX_CANDIDATES = 12;
export const LINK_FEATURES = 18;
export const DESCRIPTION_PIECES = 12;

/** One name of one entity. */
export interface NameMatch {
  id: string;
  name: string;
  label: string;
  description: string | null;
  /** Lower is better known. Only the order counts. */
  rank: number;
  /** `name` is not in the lexicon, but a demonym of the entity. */
  isDemonym?: boolean;
}

/** `part`: the name holds all the mention's words, and more. `loose`: the mention has words that the name lacks. */
export type MatchKind = 'exact' | 'typo' | 'part' | 'loose';

export interface Candidate extends NameMatch {
  kind: MatchKind;
  features: number[];
}

export function searchesFor(mention: string): string[] {
  const words = wordsOf(mention);
  if (words.length === 0) return [];
  const searches = [exactSearch(words), typoSearch(words), allWordsSearch(words), mostWordsSearch(words)];
  return searches.filter((search) => search !== undefined);
}

function kindOf(mention: string[], name: string[]): MatchKind {
  const [written, known] = [nameKey(mention), nameKey(name)];
  if (written === known) return 'exact';
  if (known.length >= MIN_TYPO_LENGTH && isTypo(written, known)) return 'typo';
  return mention.filter(isContentWord).every((word) => name.includes(word)) ? 'part' : 'loose';
}

export function candidatesFor(mention: string, matches: NameMatch[]): Candidate[] {
  const words = wordsOf(mention);
  const capitalised = tokenize(mention)
    .filter((token) => /^[\p{Lu}\d]/u.test(token.text))
    .map((token) => wordOf(token.text))
    .filter(isContentWord);
  const best = new Map<string, Candidate & { fit: number }>();

  for (const match of matches) {
    const name = wordsOf(match.name);
    const kind = kindOf(words, name);
    const [mentionShare, nameShare] = [coverage(words, name), coverage(name, words)];
    if (kind === 'loose' && mentionShare < 0.5) continue;
    const spelling = spellingSimilarity(words, name);
    const isLabel = Number(match.name === match.label);
    const fit =
      2 * Number(kind === 'exact') +
      Number(kind === 'typo') +
      mentionShare +
      nameShare +
      spelling +
      isLabel / 10;
    if (fit <= (best.get(match.id)?.fit ?? 0)) continue;
    const features = [
      Number(kind === 'exact'),
      Number(kind === 'typo'),
      Number(kind === 'part'),
      isLabel,
      Number(match.name === mention),
      Number(fold(match.name) === fold(mention)),
      Number(/^\p{Lu}/u.test(match.name)),
      Number(name.at(-1) === words.at(-1)),
      Number(name[0] === words[0]),
      Number(capitalised.some((word) => coverage([word], name) === 0)),
      mentionShare,
      nameShare,
      spelling,
      Math.min(words.length, 5) / 5,
      Number(match.isDemonym ?? false),
      Number(match.id.startsWith('P')),
    ];
    best.set(match.id, { ...match, kind, features, fit });
  }

  const kept = [...best.values()].sort((a, b) => b.fit - a.fit || a.rank - b.rank).slice(0, MAX_CANDIDATES);
  return kept.map((candidate) => {
    const betterKnown = kept.filter((other) => other.rank < candidate.rank);
    const peers = betterKnown.filter((other) => other.kind === candidate.kind);
    return {
      ...candidate,
      features: [...candidate.features, 1 / (1 + betterKnown.length), 1 / (1 + peers.length)],
    };
  });
}

export const descriptionPieces = ({ description }: NameMatch, vocabulary: WordPieces): number[] =>
  description ? vocabulary.of(description).slice(0, DESCRIPTION_PIECES) : [];
