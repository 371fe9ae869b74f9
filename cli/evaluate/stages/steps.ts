/** The pipeline's stages on one question, each taking its input from the caller. */
import type { Link } from '../../../core/model/fill.ts';
import { encoderInput, MAX_PIECES, readQuestion } from '../../../core/model/input.ts';
import type { Question } from '../../../core/model/input.ts';
import type { Span } from '../../../core/text/tokens.ts';
import { linkMentions } from '../../../functions/pipeline/link.ts';
import { encode } from '../../../functions/pipeline/models.ts';
import { decodeShapes } from '../../../functions/pipeline/shapes.ts';
import type { DecodedShape } from '../../../functions/pipeline/shapes.ts';
import { tagSlots } from '../../../functions/pipeline/tag.ts';
import type { TaggedShapes } from '../../../functions/pipeline/tag.ts';
import { chooseTemplates } from '../../../functions/pipeline/templates.ts';
import type { ScoredTemplate } from '../../../functions/pipeline/templates.ts';
import type { Pipeline } from './models.ts';

export interface Steps {
  question: Question;
  shapes(): Promise<DecodedShape[]>;
  templates(shapes: DecodedShape[]): Promise<ScoredTemplate[]>;
  tag(templates: ScoredTemplate[]): Promise<TaggedShapes>;
  link(spans: Span[]): Promise<Link[]>;
}

/** Nothing, for a question that the encoder cannot take. */
export async function stepsFor({ models, lexicon }: Pipeline, text: string): Promise<Steps | undefined> {
  const question = readQuestion(text);
  const input = encoderInput(question, models.pieces);
  if (question.tokens.length === 0 || input.pieces.length > MAX_PIECES) return undefined;
  const states = await encode(models, input);
  return {
    question,
    shapes: () => decodeShapes(models, states),
    templates: (shapes) => chooseTemplates(models, question, states, shapes),
    tag: (templates) => tagSlots(models, states, [...new Set(templates.map(({ shape }) => shape))]),
    link: (spans) => linkMentions(models, lexicon, question, states, spans),
  };
}
