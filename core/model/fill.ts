/** Slot filling, after the thesis (3.4.3): standard first, then by force for what is left. */
import { printTerm } from '../query/print.ts';
import { slotKind } from '../query/template.ts';
import { entity, number } from '../query/tree.ts';
import type { Query, Term } from '../query/tree.ts';
import { dateTime } from '../text/numbers.ts';
import { overlaps } from '../text/tokens.ts';
import type { Span } from '../text/tokens.ts';
import { bestOf } from './confidence.ts';
import type { Question } from './input.ts';
import type { Candidate } from './link-features.ts';
import { date, literalChoices, periodBounds, periodsIn, yearTestOf } from './literals.ts';
import type { ScoredSpan, SlotSpans } from './spans.ts';

/** What the linker made of a span. Scores are log-probabilities. */
export interface Link extends Span {
  candidates: (Candidate & { score: number })[];
  /** That the mention names none of the candidates. */
  unknown: number;
}

export interface Choice {
  span?: Span;
  /** Missing when the span names an entity that the lexicon lacks. */
  value?: Term;
  candidate?: Link['candidates'][number];
  score: number;
}

export interface Filling {
  choices: Map<string, Choice>;
  score: number;
}

const FILLINGS = 6;
const CANDIDATES_PER_SPAN = 3;
/** A span that matches nothing is far more often cut wrongly than the name of something unknown. */
export const UNKNOWN_PRIOR = Math.log(0.1);

export const sameSpan = (a: Span, b: Span): boolean => a.first === b.first && a.last === b.last;

/** The spans that the tagger itself proposes for a slot. */
export const taggedSpans = ({ spans }: SlotSpans): ScoredSpan[] => bestOf(spans.slice(0, 4), 4, 7);

function entityChoices(spans: ScoredSpan[], links: Link[]): Choice[] {
  return spans.flatMap(({ score, ...span }) => {
    const link = links.find((each) => sameSpan(each, span));
    if (!link) return [];
    const known = bestOf(link.candidates, CANDIDATES_PER_SPAN).map((candidate) => ({
      span,
      candidate,
      value: entity(candidate.id),
      score: score + candidate.score,
    }));
    return [...known, { span, score: score + link.unknown + UNKNOWN_PRIOR }];
  });
}

function clashes(a: Choice, b: Choice): boolean {
  if (a.span && b.span && overlaps(a.span, b.span)) return true;
  return a.value !== undefined && b.value !== undefined && printTerm(a.value) === printTerm(b.value);
}

/** The best ways to give every slot one of its choices, with no word and no value used twice. */
function combine(choicesBySlot: [string, Choice[]][]): Filling[] {
  let fillings: Filling[] = [{ choices: new Map(), score: 0 }];
  for (const [slot, choices] of choicesBySlot) {
    const extended = fillings.flatMap((filling) =>
      choices
        .filter((choice) => ![...filling.choices.values()].some((taken) => clashes(taken, choice)))
        .map((choice) => ({
          choices: new Map(filling.choices).set(slot, choice),
          score: filling.score + choice.score,
        })),
    );
    fillings = bestOf(extended, 3 * FILLINGS);
  }
  return fillings.slice(0, FILLINGS);
}

export interface FillInput {
  question: Question;
  template: Query;
  tagged: Map<string, SlotSpans>;
  links: Link[];
}

/** Each slot takes a value from the words that were tagged for it. */
export function standardFilling({ question, template, tagged, links }: FillInput): Filling[] {
  return combine(
    [...tagged].map(([slot, spans]) => {
      if (slotKind(slot) === 'entity') return [slot, entityChoices(taggedSpans(spans), links)];
      const literals = literalChoices(question, template, slot, spans.spans);
      return [slot, literals.map(({ value, score, ...span }) => ({ span, value, score }))];
    }),
  );
}

/**
 * A slot may also take an entity that was tagged for another slot or another template. And "in 2013" gives a second
 * date, with no span of its own: the start of 2014. "In the 1970s" likewise gives 1979.
 */
export function forceFilling({ question, template, tagged, links }: FillInput): Filling[] {
  return combine(
    [...tagged].map(([slot, { spans, absent }]) => {
      if (slotKind(slot) === 'entity') return [slot, entityChoices(spans, links)];
      const literals = literalChoices(question, template, slot, spans);
      const years = slotKind(slot) === 'date' ? literals.filter(({ first, last }) => first === last) : [];
      const ends = yearTestOf(template, slot) === '<=' ? periodBounds(periodsIn(question), '<=') : [];
      return [
        slot,
        [
          ...ends.map(({ value }) => ({ value: number(value), score: absent })),
          ...literals.map(({ value, score, ...span }) => ({ span, value, score })),
          ...years.map(({ value }) => ({ value: date(dateTime(parseInt(value.value) + 1)), score: absent })),
        ],
      ];
    }),
  );
}

export const isComplete = ({ choices }: Filling): boolean =>
  [...choices.values()].every(({ value }) => value);

export function fillSlots(input: FillInput): Filling[] {
  const standard = standardFilling(input);
  return standard[0] && isComplete(standard[0]) ? standard : forceFilling(input);
}
