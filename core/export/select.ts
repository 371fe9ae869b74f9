/** Which cases a version holds, and in which split. */
import type { Split } from '../dataset/case.ts';
import type { Annotation } from '../review/annotation.ts';
import type { CaseState, RejectReason } from '../review/api.ts';

/** A case as it stood at the snapshot. */
export interface Candidate {
  id: number;
  source: string;
  sourceId: string;
  licence: string | null;
  state: CaseState;
  reason: RejectReason | null;
  agreeing: number;
  withdrawn: boolean;
  /** The accepted annotation, or else the imported one. A guess has none. */
  annotation: Annotation | null;
  /** A correction replaces these too. */
  otherQueries: string[];
  /** The split of its query, then of each of the others. Empty if one could not be read. */
  splits: Split[];
  textKey: string;
  hasTestText: boolean;
}

export type Chosen = Candidate & { annotation: Annotation; split: Split };

export interface LeftOut {
  source: string;
  reason: string;
}

function exclusionOf(candidate: Candidate, isPublic: boolean): string | undefined {
  const { withdrawn, state, reason, annotation, licence, splits, hasTestText } = candidate;
  if (withdrawn) return 'withdrawn';
  if (state === 'rejected') return `rejected-${reason}`;
  if (state === 'disputed') return 'disputed';
  if (!annotation) return 'unreviewed-guess';
  if (isPublic && !licence) return 'no-licence';
  if (splits.length === 0) return 'invalid-query';
  // Moving it to test would part it from the other wordings of its query.
  return splits[0] !== 'test' && (hasTestText || splits.includes('test')) ? 'overlaps-test' : undefined;
}

const byPrecedence = (a: Candidate, b: Candidate): number =>
  Number(b.state === 'accepted') - Number(a.state === 'accepted') || a.id - b.id;

/** `rivals` are cases of other pages that a reviewer's rewording may have given the same text. */
export function choose(
  page: Candidate[],
  rivals: Candidate[],
  isPublic: boolean,
): { chosen: Chosen[]; leftOut: LeftOut[] } {
  const eligible = [...page, ...rivals].filter((each) => !exclusionOf(each, isPublic));
  const sameText = Map.groupBy(eligible.sort(byPrecedence), ({ textKey }) => textKey);
  const [chosen, leftOut]: [Chosen[], LeftOut[]] = [[], []];
  for (const each of page) {
    const isFirst = sameText.get(each.textKey)?.[0]!.id === each.id;
    const reason = exclusionOf(each, isPublic) ?? (isFirst ? undefined : 'duplicate');
    if (reason) {
      leftOut.push({ source: each.source, reason });
      continue;
    }
    const [split, ...others] = each.splits;
    const otherQueries = each.otherQueries.filter((_, at) => others[at] === split);
    chosen.push({ ...each, annotation: each.annotation!, split: split!, otherQueries });
  }
  return { chosen, leftOut };
}
