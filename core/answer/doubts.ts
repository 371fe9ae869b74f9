/** Reasons to withhold a reading, however likely the models find it. */
import type { Choice } from '../model/fill.ts';
import type { Question } from '../model/input.ts';
import { withoutLanguageFilters } from '../query/labels.ts';
import { printQuery } from '../query/print.ts';
import type { Query } from '../query/tree.ts';
import { wordsOf } from '../text/words.ts';
import { cuesIn } from './cues.ts';
import { idsIn } from './labels.ts';
import type { Entries } from './labels.ts';

export function isEnglishScript(text: string): boolean {
  const latin = text.match(/\p{Script=Latin}/gu)?.length ?? 0;
  return latin > 0 && 3 * latin >= text.match(/\p{L}/gu)!.length;
}

/** A name that was matched loosely leaves its extra words unexplained: "former President of Chile". */
function fillsSlot({ span, candidate }: Choice, at: number, word: string): boolean {
  if (!span || at < span.first || at > span.last) return false;
  return candidate?.kind !== 'loose' || wordsOf(candidate.name).includes(word);
}

/** The first words that change what is asked and that the query leaves out: "not", "second", "in 1990", "former". */
export function droppedWord(
  question: Question,
  query: Query,
  choices: Iterable<Choice>,
  entries: Entries,
): string | undefined {
  const cues = cuesIn(question);
  if (cues.length === 0) return undefined;
  const filled = [...choices];
  const named = new Set(idsIn(query).flatMap((id) => wordsOf(entries.get(id)?.label ?? '')));
  const sparql = printQuery(withoutLanguageFilters(query));
  return cues.find(({ at, heeded }) => {
    const word = question.words[at]!;
    return !heeded.test(sparql) && !named.has(word) && !filled.some((each) => fillsSlot(each, at, word));
  })?.text;
}
