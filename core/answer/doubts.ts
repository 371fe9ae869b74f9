/** Reasons to withhold a reading, however likely the models find it. */
import type { Choice } from '../model/fill.ts';
import type { Question } from '../model/input.ts';
import { readableSpans } from '../model/literals.ts';
import { printQuery } from '../query/print.ts';
import type { Query } from '../query/tree.ts';
import { readNumber } from '../text/numbers.ts';
import { wordsOf } from '../text/words.ts';
import { idsIn } from './labels.ts';
import type { Entries } from './labels.ts';

/** Words that change what is asked, each with what a query that heeds them holds. */
const OPERATORS: [RegExp, RegExp][] = [
  [/^(not|never|no|without|except|neither|nor|\w+n['’]t|cannot)$/, /NOT |MINUS|!/],
  [/^(second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|\d*(2nd|3rd|\dth))$/, /OFFSET/],
];

export function isEnglishScript(text: string): boolean {
  const latin = text.match(/\p{Script=Latin}/gu)?.length ?? 0;
  return latin > 0 && 3 * latin >= text.match(/\p{L}/gu)!.length;
}

/** A negation, an ordinal or a number of the question that the query leaves out. */
export function droppedWord(
  question: Question,
  query: Query,
  choices: Iterable<Choice>,
  entries: Entries,
): string | undefined {
  const spans = [...choices].flatMap(({ span }) => span ?? []);
  const named = new Set(idsIn(query).flatMap((id) => wordsOf(entries.get(id)?.label ?? '')));
  const sparql = printQuery(query);
  const numbers = readableSpans(question, readNumber).filter(({ first }) =>
    /\d/.test(question.words[first]!),
  );
  const { tokens } = question;

  for (const [at, token] of tokens.entries()) {
    const isBesideSlot = (reach: number): boolean =>
      spans.some(({ first, last }) => at >= first - reach && at <= last + reach);
    if (isBesideSlot(0) || named.has(question.words[at]!)) continue;
    // "10 October 2006" is accounted for by its year.
    const isDay = /^([0-2]?\d|3[01])(st|nd|rd|th)?$/.test(token.text);
    if (isDay && sparql.includes('YEAR(') && isBesideSlot(4)) continue;
    const number = numbers.find(({ first }) => first === at);
    if (number && !sparql.endsWith(`LIMIT ${number.value}`)) return token.text;
    const word = tokens[at + 2]?.text === 't' ? `${token.text}${tokens[at + 1]!.text}t` : token.text;
    if (OPERATORS.some(([words, heeded]) => words.test(word.toLowerCase()) && !heeded.test(sparql)))
      return word;
  }
  return undefined;
}
