/** Finds the words of a question that stand for each slot. */
import { isDate } from '../query/tree.ts';
import type { Literal, Term } from '../query/tree.ts';
import { readDate, readNumber } from '../text/numbers.ts';
import { readOrdinal } from '../text/ordinals.ts';
import { readPeriod } from '../text/periods.ts';
import { coverage, initialsOf, spellingSimilarity, wordSimilarity } from '../text/similarity.ts';
import { mentionOf, overlaps, tokenize } from '../text/tokens.ts';
import type { Span, Token } from '../text/tokens.ts';
import { fold, isContentWord, nameKey, wordOf, wordsOf } from '../text/words.ts';

export interface Alignment extends Span {
  /** The words are a name or the value itself, up to case, accents, plurals and punctuation. */
  exact: boolean;
}

interface Candidate extends Alignment {
  score: number;
}

interface Question {
  text: string;
  tokens: Token[];
  words: string[];
}

const MIN_LIKENESS = 0.5;

function* spansOf({ tokens }: Question, maxLength: number): Generator<Span> {
  for (let first = 0; first < tokens.length; first++) {
    for (let last = first; last < Math.min(tokens.length, first + maxLength); last++) yield { first, last };
  }
}

/** Takes in the article and the closing marks that belong to the name: "The Who", "Yahoo!". */
function withEdges({ tokens }: Question, span: Span, name: Token[]): Span {
  const same = (at: number, token?: Token): boolean =>
    token !== undefined && !wordOf(token.text) && fold(tokens[at]?.text ?? '') === fold(token.text);
  const first = span.first - Number(same(span.first - 1, name[0]));
  const closes = same(span.last + 1, name.at(-1)) && tokens[span.last + 1]!.text !== '?';
  return { first, last: span.last + Number(closes) };
}

function likeness(mention: string[], name: string[], written: string): number {
  const edges = [mention[0]!, mention.at(-1)!];
  if (!edges.every((word) => isContentWord(word) || word === name[0] || word === name.at(-1))) return 0;
  const spelling = spellingSimilarity(mention, name);
  const isMisspelt = spelling >= 0.8 && nameKey(name).length >= 5 && mention.length <= name.length + 1;
  if (isMisspelt) return Math.min(0.95, spelling);
  const initials = written.replaceAll('.', '');
  if (/^\p{Lu}{2,}$/u.test(initials) && fold(initials) === initialsOf(name)) return 0.7;
  const isKnown = (word: string): boolean => name.some((other) => wordSimilarity(word, other) > 0);
  if (!edges.every((word) => isContentWord(word) && isKnown(word))) return 0;
  const [precision, recall] = [coverage(mention, name), coverage(name, mention)];
  return (0.95 * 2 * precision * recall) / (precision + recall);
}

function nameCandidates(question: Question, name: string): Candidate[] {
  const [nameTokens, nameWords] = [tokenize(name), wordsOf(name)];
  const found: Candidate[] = [];
  for (const span of spansOf(question, nameTokens.length + 3)) {
    if (!question.words[span.first] || !question.words[span.last]) continue;
    const mention = question.words.slice(span.first, span.last + 1).filter(Boolean);
    const written = mentionOf(question.text, question.tokens, span).text;
    const exact = nameKey(mention) === nameKey(nameWords);
    // "in" is an alias of India and of the inch.
    if (!mention.some(isContentWord) && mention.length === 1 && written !== name) continue;
    const score = exact ? 1 + Number(name.includes(written)) / 1000 : likeness(mention, nameWords, written);
    if (score < MIN_LIKENESS) continue;
    // A long name chooses before a short one that it holds: "Bank of England" before "England".
    const lengthBonus = (score * Math.min(nameKey(nameWords).length, 30)) / 100;
    found.push({ ...withEdges(question, span, nameTokens), exact, score: score + lengthBonus });
  }
  return found;
}

function literalCandidates(question: Question, literal: Literal): Candidate[] {
  const matches = (written: string): boolean => {
    // LC-QuAD also writes numbers as strings: '36.0'.
    if (Number(readNumber(written)) === Number(readNumber(literal.value))) return true;
    if (Object.values(readPeriod(written) ?? {}).includes(Number(literal.value))) return true;
    if (isDate(literal)) return readDate(written)?.slice(0, 10) === literal.value.slice(0, 10);
    return (
      fold(written) === fold(literal.value) || (!literal.datatype && readOrdinal(written) === literal.value)
    );
  };
  const exact = [...spansOf(question, tokenize(literal.value).length + 4)]
    .filter((span) => matches(mentionOf(question.text, question.tokens, span).text))
    // The value tends to come last: "a city that starts with the letter a".
    .map((span) => ({ ...span, exact: true, score: 1 + (2 * span.last - span.first) / 1000 }));
  return exact.length > 0 || literal.datatype ? exact : nameCandidates(question, literal.value);
}

/** After the `given` spans the best matches choose first, and no two slots share a word. A slot that finds none is left out. */
export function alignSlots(
  text: string,
  values: ReadonlyMap<string, Term>,
  namesOf: (slot: string) => string[],
  given: ReadonlyMap<string, Span> = new Map(),
): Map<string, Alignment> {
  const tokens = tokenize(text);
  const question = { text, tokens, words: tokens.map((token) => wordOf(token.text)) };
  const candidates = [...values].flatMap(([slot, value]) => {
    const found =
      value.kind === 'literal'
        ? literalCandidates(question, value)
        : namesOf(slot).flatMap((name) => nameCandidates(question, name));
    return found.map((candidate) => ({ slot, ...candidate }));
  });
  const aligned = new Map(
    [...given].map(([slot, span]): [string, Alignment] => [slot, { ...span, exact: true }]),
  );
  for (const { slot, first, last, exact } of candidates.sort((a, b) => b.score - a.score)) {
    const taken = [...aligned.values()].some((other) => overlaps(other, { first, last }));
    if (!aligned.has(slot) && !taken) aligned.set(slot, { first, last, exact });
  }
  return aligned;
}
