/** Words that change what a question asks, each with what a query that heeds them holds. */
import type { Question } from '../model/input.ts';
import { readableSpans } from '../model/literals.ts';
import { readNumber } from '../text/numbers.ts';
import { readOrdinal } from '../text/ordinals.ts';
import { mentionOf } from '../text/tokens.ts';

export interface Cue {
  /** The first token. */
  at: number;
  text: string;
  /** Tests the printed query. */
  heeded: RegExp;
}

const SUPERLATIVE = `(larg|bigg|small|tini|high|tall|low|long|short|deep|wid|old|eld|young|new|lat|earli|heavi|light|fast|slow|rich|poor|great|few|near|clos|dens|busi|deadli|cheap)est`;
const DECADE_WORD = '(thir|for|fif|six|seven|eigh|nine)ties';
const SUCCESSION = 'P(155|156|1365|1366)\\b';
const words = (source: string): RegExp => new RegExp(`\\b(?:${source})\\b`, 'g');

const OPERATORS: [RegExp, RegExp][] = [
  [
    words(
      `(?<!\\bor )not(?! sure| only)|never|no(?! (more|fewer|less) |\\.)(?<!or no)|without|except|excluding|besides|neither|nor|cannot|` +
        `(other than|apart from|outside)|\\w+n['’]t(?! it\\W*$| know| remember)|(is|are|was|were|do|does|did|has|have)nt(?! it\\W*$| know)`,
    ),
    /NOT |MINUS|!/,
  ],
  [
    words('former|formerly|previous|previously|ex|no longer'),
    new RegExp(`P(582|576)\\b|OFFSET|${SUCCESSION}`),
  ],
  [words('(?<!true |yes |\\bhe |\\bhis |brothers? )or(?! not\\b)'), /UNION|VALUES| IN \(|\||[<>]=/],
  // An entity's highest and lowest points are properties.
  [
    words(`${SUPERLATIVE}|(?<!\\bat )(most|least)(?! (of|famous|known|noted)\\b)|top(?! level)`),
    /ORDER BY|MAX\(|MIN\(|P(610|1589)\b/,
  ],
  [
    words(`(?<=(\\bthe|['’]s|\\bhis|\\bher|\\btheir) )(first|last)(?! (names?|language|lady|letter)\\b)`),
    /ORDER BY|MAX\(|MIN\(|P(1545|571|575|577|580|582|606|1191|4584)\b/,
  ],
  [words('(?<!other |rather )than|at (least|most)'), / [<>]=? | - |ORDER BY/],
  [words('before|(?<!named |called )after|prior to'), new RegExp(` [<>]=? |ORDER BY|P138\\b|${SUCCESSION}`)],
  [words(`\\d{1,3}0['’]?s|(?<=\\bthe )${DECADE_WORD}`), /YEAR\(.* && |dateTime/],
  // It needs both its ends. And a term of office may run through a period without starting or ending in it.
  [
    words(`(?<=\\b(in|during) )the (\\d{1,3}0['’]?s|${DECADE_WORD}|\\S+ century)`),
    /^(?!.*pq:P58[02]\b).*YEAR\(.* && |dateTime/,
  ],
  [words('else'), /!/],
];

/** "The two senators" asks for them all, but "the two largest" and "more than two" need their number. */
const BEFORE_AN_AMOUNT = /\b(top|first|last|than|least|most|exactly|over|under) $/;
const AFTER_AN_AMOUNT = new RegExp(`^ (most|least|${SUPERLATIVE})\\b`);
const MONTH =
  '(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?)';
const [MONTH_BEFORE, MONTH_AFTER] = [
  new RegExp(`(\\b${MONTH}\\.? |\\d[-/])$`),
  new RegExp(`^( (of )?${MONTH}\\b|[-/]\\d)`),
];
const NEVER = /$./;

function numberCues(question: Question, spaced: string, starts: number[]): Cue[] {
  const cues = (
    read: typeof readNumber,
    heededBy: (value: string, around: [string, string], text: string) => RegExp | undefined,
  ) =>
    readableSpans(question, read).flatMap(({ value, ...span }) => {
      const { text } = mentionOf(question.text, question.tokens, span);
      const end = starts[span.last]! + question.tokens[span.last]!.text.length;
      const [before, after] = [spaced.slice(0, starts[span.first]), spaced.slice(end)];
      // "10 October 2006" is accounted for by its year.
      const isDay = Number(value) <= 31 && (MONTH_BEFORE.test(before) || MONTH_AFTER.test(after));
      const heeded = isDay ? /YEAR\(/ : heededBy(value, [before, after], text);
      return heeded ? [{ at: span.first, text, heeded }] : [];
    });
  return [
    ...cues(readNumber, (value, [before, after], text) => {
      if (!/\d/.test(text) && !BEFORE_AN_AMOUNT.test(before) && !AFTER_AN_AMOUNT.test(after))
        return undefined;
      return /^\d+$/.test(value) ? new RegExp(`LIMIT ${value}$`) : NEVER;
    }),
    ...cues(readOrdinal, (value, [before]) =>
      value === '1' || /(\d|\bper) $/.test(before) ? undefined : new RegExp(`OFFSET ${Number(value) - 1} `),
    ),
  ];
}

const known = new WeakMap<Question, Cue[]>();

/** In the question's order. They are found once, however many readings are checked. */
export function cuesIn(question: Question): Cue[] {
  if (known.has(question)) return known.get(question)!;
  const { tokens } = question;
  let spaced = '';
  const starts = tokens.map(({ text, start }, at) => {
    if (at > 0 && start > tokens[at - 1]!.end) spaced += ' ';
    const offset = spaced.length;
    // Lowering any other letter could change the text's length.
    spaced += text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
    return offset;
  });
  const operators = OPERATORS.flatMap(([pattern, heeded]) =>
    [...spaced.matchAll(pattern)].flatMap(({ 0: text, index }) =>
      starts.includes(index) ? [{ at: starts.indexOf(index), text, heeded }] : [],
    ),
  );
  const cues = [...operators, ...numberCues(question, spaced, starts)].sort((a, b) => a.at - b.at);
  known.set(question, cues);
  return cues;
}
