/** What a reading takes for granted about the question's names and numbers. */
import { unitAfter, unitSymbol } from '../../core/answer/typed-units.ts';
import type { Question } from '../../core/model/input.ts';
import { isNameOf } from '../../core/model/look-alikes.ts';
import { mentionOf } from '../../core/text/tokens.ts';
import type { Reading } from './readings.ts';

const mentionsOf = ({ choices }: Reading, { text, tokens }: Question) =>
  [...choices.values()].flatMap((choice) =>
    choice.span ? [{ ...choice, written: mentionOf(text, tokens, choice.span).text }] : [],
  );

/** Mentions for which the lexicon has nothing, or only a look-alike. */
export const unknownNames = (reading: Reading, question: Question): string[] =>
  reading.unknown ??
  mentionsOf(reading, question)
    .filter(({ written, value, candidate }) => !value || (candidate && !isNameOf(written, candidate)))
    .map(({ written }) => written);

export const typedUnits = ({ choices }: Reading, question: Question): Map<string, string> =>
  new Map(
    [...choices.values()].flatMap(({ span, value }) => {
      const unit = span && value?.kind === 'literal' && value.datatype && unitAfter(question, span);
      return unit ? [[value.value, unit]] : [];
    }),
  );

export const assumptions = (reading: Reading, question: Question): string[] => [
  ...mentionsOf(reading, question).flatMap(({ written, candidate }) =>
    candidate && candidate.kind !== 'exact' ? [`“${written}” was read as “${candidate.label}”.`] : [],
  ),
  ...[...typedUnits(reading, question)].map(
    ([amount, unit]) => `Values were converted to compare with ${amount} ${unitSymbol(unit)}.`,
  ),
];
