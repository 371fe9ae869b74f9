import type { Poll } from '../../core/linking/join.ts';
import { rowOf, tensor } from '../../core/model/bundle.ts';
import type { Tensor } from '../../core/model/bundle.ts';
import { bestOf, logSumExp } from '../../core/model/confidence.ts';
import { sameSpan, taggedSpans } from '../../core/model/fill.ts';
import type { Link } from '../../core/model/fill.ts';
import type { Question } from '../../core/model/input.ts';
import { DESCRIPTION_PIECES, descriptionPieces, LINK_FEATURES } from '../../core/model/link-features.ts';
import type { Candidate } from '../../core/model/link-features.ts';
import { isNameOf, isProperName } from '../../core/model/look-alikes.ts';
import { slotKind } from '../../core/query/template.ts';
import { mentionOf } from '../../core/text/tokens.ts';
import type { Span } from '../../core/text/tokens.ts';
import { findCandidates } from '../lexicon/candidates.ts';
import type { Lexicon } from '../lexicon/lexicon.ts';
import type { Models } from './models.ts';
import type { TaggedShapes } from './tag.ts';

/** The outside linkers, for one request. */
export interface Linkers {
  /** Outside failures never reject it. A question that changes tier is still sent out only once. */
  poll(question: string): Promise<Poll>;
  /** A sentence for each failure. */
  notes: string[];
}

const MAX_MENTIONS = 8;
const MARGIN = 3.5;

/** The likeliest spans of all the entity slots, each once. */
export function mentionsToLink(tagged: TaggedShapes): Span[] {
  const spans = [...tagged].flatMap(([shape, slots]) =>
    [...slots]
      .filter(([slot]) => slotKind(slot) === 'entity')
      .flatMap(([, slot]) => taggedSpans(slot).map((span) => ({ ...span, score: span.score + shape.score }))),
  );
  return bestOf(spans, spans.length, MARGIN)
    .filter((span, at, all) => all.findIndex((other) => sameSpan(span, other)) === at)
    .slice(0, MAX_MENTIONS)
    .map(({ first, last }) => ({ first, last }));
}

/** The built-in linker: candidates from the lexicon, scored by the ranker. */
export async function linkMentions(
  models: Models,
  lexicon: Lexicon,
  question: Question,
  states: Tensor,
  spans: Span[],
): Promise<Link[]> {
  if (spans.length === 0) return [];
  const mentions = spans.map((span) => mentionOf(question.text, question.tokens, span).text);
  const found = await findCandidates(lexicon, mentions);
  const dims = [spans.length, Math.max(1, ...found.map((candidates) => candidates.length))];
  const { scores } = await models.run('ranker', {
    states,
    spans: tensor(
      'int32',
      [spans.length, 2],
      spans.map(({ first, last }) => [first, last]),
    ),
    features: tensor(
      'float32',
      [...dims, LINK_FEATURES],
      found.map((candidates) => candidates.map(({ features }) => features)),
    ),
    descriptions: tensor(
      'int32',
      [...dims, DESCRIPTION_PIECES],
      found.map((candidates) => candidates.map((candidate) => descriptionPieces(candidate, models.pieces))),
    ),
  });
  return spans.map((span, row) => {
    const [none, ...known] = rowOf(scores!, row);
    const scored = found[row]!.map((candidate, at) => ({ ...candidate, score: known[at]! }));
    // A common noun may be reworded, but "John Quincy Adams" is never John Adams.
    const isLookAlike = (candidate: Candidate): boolean =>
      isProperName(mentions[row]!) && !isNameOf(mentions[row]!, candidate);
    const unknown = logSumExp([none!, ...scored.filter(isLookAlike).map(({ score }) => score)]);
    return { ...span, unknown, candidates: scored.filter((candidate) => !isLookAlike(candidate)) };
  });
}
