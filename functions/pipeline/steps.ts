/** The models' stages on one question. Each takes its input from the caller, so it can be handed gold and scored alone. */
import type { Link } from '../../core/model/fill.ts';
import { encoderInput, MAX_PIECES } from '../../core/model/input.ts';
import type { Question } from '../../core/model/input.ts';
import type { Span } from '../../core/text/tokens.ts';
import type { Lexicon } from '../lexicon/lexicon.ts';
import { linkMentions } from './link.ts';
import { encode } from './models.ts';
import type { Models } from './models.ts';
import { decodeShapes } from './shapes.ts';
import type { DecodedShape } from './shapes.ts';
import { tagSlots } from './tag.ts';
import type { TaggedShapes } from './tag.ts';
import { chooseTemplates } from './templates.ts';
import type { ScoredTemplate } from './templates.ts';

/** Times a stage. */
export type Stopwatch = <Result>(stage: string, work: () => Promise<Result> | Result) => Promise<Result>;

export const untimed: Stopwatch = async (_, work) => work();

export interface Steps {
  question: Question;
  shapes(): Promise<DecodedShape[]>;
  templates(shapes: DecodedShape[]): Promise<ScoredTemplate[]>;
  tag(templates: ScoredTemplate[]): Promise<TaggedShapes>;
  link(spans: Span[]): Promise<Link[]>;
}

/** Nothing, for a question that the encoder cannot take. */
export async function stepsFor(
  { models, lexicon }: { models: Models; lexicon: Lexicon },
  question: Question,
  timed = untimed,
): Promise<Steps | undefined> {
  if (question.tokens.length === 0 || question.tokens.length > MAX_PIECES) return undefined;
  const overlaps = await timed('overlap', () => models.overlapsOf(question.words));
  const input = encoderInput(question, models.pieces, overlaps);
  if (input.pieces.length > MAX_PIECES) return undefined;
  const states = await timed('encode', () => encode(models, input));
  return {
    question,
    shapes: () => timed('shape', () => decodeShapes(models, states)),
    templates: (shapes) =>
      timed('properties', () => chooseTemplates(models, question, overlaps, states, shapes)),
    tag: (templates) =>
      timed('tag', () => tagSlots(models, states, [...new Set(templates.map(({ shape }) => shape))])),
    link: (spans) => timed('link', () => linkMentions(models, lexicon, question, states, spans)),
  };
}
