/** Learns how people reword a question, from the lessons that share a query. */
import { isContentWord } from '../text/words.ts';
import type { Question } from './input.ts';
import type { Lesson } from './lesson.ts';

/** Fewer pairs than this may be a slip of one writer's. */
const MIN_PAIRS = 3;
const MAX_WORDS = 3;
const MAX_WORDINGS = 4;

export interface Rewording {
  /** What was written in a word's place, once for each time. */
  others: string[];
  /** How often the word was replaced, of the times that it stood in a pair. */
  share: number;
}

const lowerCased = ({ tokens }: Question): string[] => tokens.map(({ text }) => text.toLowerCase());

const queryOf = ({ fragments, properties, slots }: Lesson): string =>
  [...fragments, ...properties, ...slots.map(({ entity }) => entity)].join(' ');

/** The words that `other` has between the neighbours of `words[at]`, if it lacks that word. */
function replacementOf(words: string[], at: number, other: string[]): string | undefined {
  if (other.includes(words[at]!)) return undefined;
  const from = at === 0 ? 0 : other.indexOf(words[at - 1]!) + 1;
  const to = at === words.length - 1 ? other.length : other.indexOf(words[at + 1]!, from);
  const between = other.slice(from, to);
  const isNew = (word: string): boolean => /^[a-z]+$/.test(word) && !words.includes(word);
  const isFound = (at === 0 || from > 0) && to > from && between.length <= MAX_WORDS;
  return isFound && between.every(isNew) && between.some(isContentWord) ? between.join(' ') : undefined;
}

/** By word, in lower case. Words such as "when" and "in" are left out: their replacements change the meaning. */
export function rewordingsIn(lessons: Lesson[]): Map<string, Rewording> {
  const seen = [...Map.groupBy(lessons, queryOf).values()].flatMap((group) => {
    const wordings = group.length > MAX_WORDINGS ? [] : group.map(({ question }) => lowerCased(question));
    return wordings.flatMap((words) =>
      wordings
        .filter((other) => other !== words)
        .flatMap((other) => words.map((word, at) => ({ word, other: replacementOf(words, at, other) }))),
    );
  });
  const rewordings = new Map<string, Rewording>();
  for (const [word, uses] of Map.groupBy(seen, ({ word }) => word)) {
    const groups = Map.groupBy(
      uses.flatMap(({ other }) => other ?? []),
      (other) => other,
    );
    const others = [...groups.values()].filter(({ length }) => length >= MIN_PAIRS).flat();
    if (others.length > 0 && /^[a-z]+$/.test(word) && isContentWord(word))
      rewordings.set(word, { others, share: others.length / uses.length });
  }
  return rewordings;
}
