/** Entities that share a name, and the caller's choice among them. */
import { sameSpan } from '../model/fill.ts';
import type { Choice, Link } from '../model/fill.ts';
import type { Question } from '../model/input.ts';
import type { Reply } from '../reply.ts';
import { mentionOf } from '../text/tokens.ts';

const MAX_OFFERED = 5;
/** A namesake fits about equally if the likeliest is at most this many times as likely. */
const MAX_ODDS = 5;

/** A mention that may mean a pinned entity means nothing else. */
export const withPins = (links: Link[], pins: readonly string[]): Link[] =>
  links.map((link) => {
    const pinned = link.candidates.filter(({ id }) => pins.includes(id));
    if (pinned.length === 0) return link;
    return { ...link, candidates: pinned.map((each) => ({ ...each, score: 0 })), unknown: -Infinity };
  });

/** Each of a reading's names that fits several entities. `links` are those without pins, so a pin can be changed. */
export function namesakesOf(
  question: Question,
  choices: Iterable<Choice>,
  links: Link[],
): Reply['namesakes'] {
  return [...choices].flatMap(({ span, candidate }) => {
    const link = span && candidate && links.find((each) => sameSpan(each, span));
    if (!link) return [];
    const ranked = link.candidates.toSorted((a, b) => b.score - a.score);
    const close = ranked.filter(({ score }) => score >= ranked[0]!.score - Math.log(MAX_ODDS));
    const offered = ranked.filter(
      (each) => each.id === candidate.id || close.slice(0, MAX_OFFERED).includes(each),
    );
    if (offered.length < 2) return [];
    const entities = offered.map(({ id, label, description }) => ({
      id,
      label,
      description,
      chosen: id === candidate.id,
    }));
    return [{ ...mentionOf(question.text, question.tokens, link), entities }];
  });
}
