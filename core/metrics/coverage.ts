import { rounded } from './bootstrap.ts';
import { isRight, isSure } from './trial.ts';
import type { Trial } from './trial.ts';

/** The precision of fewer replies is noise. */
const MIN_REPLIES = 10;

/** Both in per cent: the share of questions that get a reply, and exact match among those. */
export interface CoveragePoint {
  coverage: number;
  precision: number;
}

/**
 * What a system would score if it gave only its surest replies, at about every per cent of coverage. Those that it
 * calls unsure come last, whatever their confidence. No threshold can part replies of equal confidence.
 */
export function coverageCurve(trials: Trial[]): CoveragePoint[] {
  const replies = trials
    .filter(({ queries }) => queries[0])
    .map((trial) => ({
      sure: Number(isSure(trial)),
      confidence: trial.prediction!.confidence ?? -Number.MAX_VALUE,
      right: Number(isRight(trial)),
    }));
  type Reply = (typeof replies)[number];
  const order = (a: Reply, b: Reply): number => b.sure - a.sure || b.confidence - a.confidence;
  const points: CoveragePoint[] = [];
  let right = 0;
  replies.sort(order).forEach((reply, at) => {
    right += reply.right;
    const [next, coverage] = [replies[at + 1], (100 * (at + 1)) / trials.length];
    const isDue = at + 1 >= MIN_REPLIES && coverage >= (points.at(-1)?.coverage ?? 0) + 1;
    if (next?.sure !== reply.sure || (isDue && order(reply, next) !== 0))
      points.push({ coverage: rounded(coverage), precision: rounded((100 * right) / (at + 1)) });
  });
  return points;
}
