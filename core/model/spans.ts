/** Constrained BIO decoding: a slot's row of tags is all O, or one B and the I's that follow it. */
import type { Span } from '../text/tokens.ts';
import { logSumExp } from './confidence.ts';

export interface ScoredSpan extends Span {
  score: number;
}

/** Log-probabilities over every valid row. */
export interface SlotSpans {
  spans: ScoredSpan[];
  absent: number;
}

const MAX_SPAN_TOKENS = 32;

/** `tags` alternates each token's scores as B and as I. As O it scores 0. */
export function decodeSpans(tags: number[], absent: number): SlotSpans {
  const spans: ScoredSpan[] = [];
  const count = tags.length / 2;
  for (let first = 0; first < count; first++) {
    let score = 0;
    for (let last = first; last < Math.min(count, first + MAX_SPAN_TOKENS); last++) {
      score += tags[2 * last + Number(last > first)]!;
      spans.push({ first, last, score });
    }
  }
  const total = logSumExp([absent, ...spans.map(({ score }) => score)]);
  for (const span of spans) span.score -= total;
  return { spans: spans.sort((a, b) => b.score - a.score), absent: absent - total };
}

export function bioTags(tokenCount: number, slots: Iterable<[slot: string, span: Span]>): string[] {
  const tags = Array<string>(tokenCount).fill('O');
  for (const [slot, { first, last }] of slots) {
    tags.fill(`I-${slot.slice(1, -1)}`, first, last + 1)[first] = `B-${slot.slice(1, -1)}`;
  }
  return tags;
}
