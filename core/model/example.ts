/** A lesson as the trainer reads it: numbers only, made by the code that also serves. */
import type { NamesOf } from '../dataset/case.ts';
import { fold } from '../text/words.ts';
import { encoderInput, readQuestion } from './input.ts';
import type { EncoderInput, Question, WordPieces } from './input.ts';
import type { Lesson, Names } from './lesson.ts';
import { withPhrases } from './phrases.ts';
import { END, MAX_FRAGMENTS, shapeOf, UNKNOWN } from './shape.ts';
import type { Gap } from './shape.ts';

export interface Example extends EncoderInput {
  /** `cases` with names and the first word capitalised, for sources that are all lower case. */
  properCases: number[];
  source: string;
  fragments: number[];
  holes: [position: number, ordinal: number, property: number][];
  /** `first` and `last` are -1 for a slot that is not mentioned. */
  slots: [position: number, ordinal: number, first: number, last: number][];
  overlaps: [property: number, features: number[], tokens: number[]][];
}

function properlyCased({ question, slots }: Lesson, namesOf: NamesOf): Question {
  const tokens = question.tokens.map((token) => ({ ...token }));
  for (const { span, entity } of slots) {
    if (!span || !entity) continue;
    const written = namesOf(entity).flatMap((name) => readQuestion(name).tokens.map((token) => token.text));
    for (const token of tokens.slice(span.first, span.last + 1)) {
      token.text = written.find((word) => fold(word) === fold(token.text)) ?? token.text;
    }
  }
  if (tokens[0]) tokens[0].text = tokens[0].text.replace(/^[a-z]/, (letter) => letter.toUpperCase());
  return { ...question, tokens };
}

export interface Vocabularies extends Names {
  pieces: WordPieces;
  fragments: Map<string, number>;
  properties: Map<string, number>;
}

export function exampleOf(lesson: Lesson, known: Vocabularies): Example {
  const { source, question, properties, slots } = lesson;
  const shape = shapeOf(withPhrases(lesson.fragments, (phrase) => known.fragments.has(phrase)));
  const overlaps = known.overlapsOf(question.words);
  const input = encoderInput(question, known.pieces, overlaps);
  const proper = encoderInput(properlyCased(lesson, known.namesOf), known.pieces);
  // A shape too long to write is cut, and ends in [unknown]: the decoder learns that it cannot answer this.
  const fits = ({ position }: Gap): boolean => position < MAX_FRAGMENTS - 1;
  const fragments = shape.fragments.map((fragment) => known.fragments.get(fragment) ?? UNKNOWN);
  return {
    ...input,
    properCases: proper.cases.length === input.cases.length ? proper.cases : input.cases,
    source,
    fragments:
      fragments.length < MAX_FRAGMENTS
        ? [...fragments, END]
        : [...fragments.slice(0, MAX_FRAGMENTS - 1), UNKNOWN],
    holes: shape.holes.filter(fits).map(({ name, position, ordinal }) => {
      const property = properties[Number(name.slice('P_'.length)) - 1]!;
      return [position, ordinal, known.properties.get(property)!];
    }),
    slots: shape.slots
      .filter(fits)
      .flatMap(({ name, position, ordinal }) =>
        slots
          .filter((slot) => slot.name === name)
          .map(({ span }): Example['slots'][number] => [
            position,
            ordinal,
            span?.first ?? -1,
            span?.last ?? -1,
          ]),
      ),
    overlaps: overlaps.map(({ property, features, tokens }) => [
      known.properties.get(property)!,
      features,
      tokens,
    ]),
  };
}
