/** From a case's reviews to its outcome. It depends on nothing else, so any case can be decided anew. */
import { distance } from 'fastest-levenshtein';
import type { Annotation } from './annotation.ts';

/** The `answer` of every rejection, whatever its reason. */
export const REJECTED = 'reject';

export interface Vote {
  id: number;
  reviewer: string;
  ruling: boolean;
  /** The query's strict key, REJECTED, or null for a skip. */
  answer: string | null;
  annotation: Annotation | null;
  retraction: 'undone' | 'reverted' | null;
  /** Whether its reviewer's votes count. */
  counts: boolean;
}

export type Outcome<Each> =
  | { state: 'unreviewed' | 'disputed' }
  | { state: 'reviewing'; wanted: number }
  | { state: 'accepted' | 'rejected'; winner: Each; agreeing: number };

/** Each reviewer's last review and last ruling that were not taken back, oldest first. */
export function standing<Each extends Pick<Vote, 'id' | 'reviewer' | 'ruling' | 'answer' | 'retraction'>>(
  votes: Each[],
): Each[] {
  const given = votes.filter(({ answer, retraction }) => answer && !retraction).sort((a, b) => a.id - b.id);
  const last = new Map(given.map((vote) => [`${vote.ruling} ${vote.reviewer}`, vote]));
  return [...last.values()].sort((a, b) => a.id - b.id);
}

/**
 * Reviews that agree on the query may differ in wording and spans. The commonest wording wins, then the one
 * nearest the original, so that one reviewer alone cannot change a question. Spans follow in the same way.
 */
function representative<Each extends Vote>(agreeing: Each[], question: string): Each {
  const wording = (vote: Each): string => vote.annotation?.question ?? question;
  const spans = (vote: Each): string[] =>
    (vote.annotation?.slots ?? [])
      .flatMap(({ start, end }) => (start === null ? [] : `${start}-${end}`))
      .sort();
  const support = (vote: Each, aspect: (vote: Each) => unknown): number =>
    agreeing.filter((other) => `${aspect(other)}` === `${aspect(vote)}`).length;
  return agreeing.toSorted(
    (a, b) =>
      support(b, wording) - support(a, wording) ||
      distance(wording(a), question) - distance(wording(b), question) ||
      support(b, spans) - support(a, spans) ||
      spans(b).length - spans(a).length,
  )[0]!;
}

export function decide<Each extends Vote>(all: Each[], needed: number, question: string): Outcome<Each> {
  const votes = standing(all).filter(({ ruling, counts }) => ruling || counts);
  const decided = (winner: Each): Outcome<Each> => ({
    state: winner.answer === REJECTED ? 'rejected' : 'accepted',
    winner,
    agreeing: new Set(votes.filter(({ answer }) => answer === winner.answer).map((each) => each.reviewer))
      .size,
  });
  const ruling = votes.findLast((vote) => vote.ruling);
  if (ruling) return decided(ruling);

  const sides = [...Map.groupBy(votes, ({ answer }) => answer).values()];
  const [leading, second = []] = sides.sort((a, b) => b.length - a.length);
  if (!leading) return { state: 'unreviewed' };
  if (leading.length >= needed && leading.length > second.length)
    return decided(representative(leading, question));
  // A case gets as many reviews as leave `needed` a majority: three, where two must agree.
  const [wanted, left] = [needed - leading.length, 2 * needed - 1 - votes.length];
  return wanted > 0 && wanted <= left ? { state: 'reviewing', wanted } : { state: 'disputed' };
}
