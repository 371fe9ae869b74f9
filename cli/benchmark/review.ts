/** The review API under a simulated crowd, and whether it kept every review. */
import { setTimeout } from 'node:timers/promises';
import { formatCount, formatCounts } from '../progress.ts';
import { newestWorkerd } from './processes.ts';
import { fillCases, withDatabase } from './review-database.ts';
import type { D1 } from './review-database.ts';
import { DEPLOYMENT, signIn, simulatedCrowd } from './reviewers.ts';
import { startProduct } from './setup.ts';
import type { Part, Setup } from './setup.ts';

const QUICK = { sizes: [10_000, 100_000], reviewers: 10, thinkMs: 400, warmUpMs: 1500, timedMs: 4000 };
const FULL = { ...QUICK, reviewers: 50, thinkMs: 3000, warmUpMs: 5000, timedMs: 40_000 };

async function faultsIn(DB: D1, acknowledged: Set<string>): Promise<Record<string, number>> {
  const { results } = await DB.prepare('SELECT key, case_id, answer FROM reviews ORDER BY id').all();
  const stored = results as { key: string; case_id: number; answer: string }[];
  const keys = new Set(stored.map(({ key }) => key));
  const quota = ([first, second]: typeof stored): number => (first!.answer === second?.answer ? 2 : 3);
  const count = async (rows: string): Promise<number> =>
    (await DB.prepare(`SELECT count(*) AS n FROM ${rows}`).first('n')) as number;
  return {
    lost: acknowledged.difference(keys).size,
    doubled: stored.length - acknowledged.intersection(keys).size,
    'reviewed beyond the quota': [...Map.groupBy(stored, (row) => row.case_id).values()].filter(
      (all) => all.length > quota(all),
    ).length,
    'leased beyond the quota': await count(
      `(SELECT 1 FROM leases JOIN cases ON id = case_id WHERE expires > 0 GROUP BY id
        HAVING count(*) > iif(state IN ('imported', 'predicted', 'reviewing'), coalesce(wanted, 2), 0))`,
    ),
    'left undecided': await count('cases WHERE stale_since IS NOT NULL'),
  };
}

async function reviewed(setup: Setup, cases: number) {
  const { reviewers, thinkMs, warmUpMs, timedMs } = setup.full ? FULL : QUICK;
  const [state, size] = [await setup.scratch(), `${formatCount(cases)} cases`];
  const ids = Array.from({ length: reviewers }, (_, at) => `simulated-${at}`);
  setup.report(size);
  await withDatabase(state, (DB) => fillCases(DB, cases).then(() => signIn(DB, ids)));

  const product = await startProduct({ ...setup, state }, { reviews: state, deployment: DEPLOYMENT });
  const crowd = simulatedCrowd(product.url, thinkMs);
  const until = Date.now() + warmUpMs + timedMs;
  const warmedUp = setTimeout(warmUpMs).then(() => crowd.times.clear());
  const timings = await Promise.all([warmedUp, ...ids.map((id, at) => crowd.review(id, at, until))])
    .then(() => crowd.times.all(newestWorkerd().peakMb()))
    .finally(product.close);

  const faults = await withDatabase(state, (DB) => faultsIn(DB, crowd.acknowledged));
  const counts = {
    'simulated reviewers': reviewers,
    reviews: crowd.acknowledged.size,
    'requests cut off': crowd.drops,
  };
  return {
    timings: timings.map((each) => ({ ...each, name: `${each.name}, ${size}` })),
    faults: Object.values(faults).reduce((sum, count) => sum + count),
    note: `${size}: ${formatCounts({ ...counts, ...faults })}.`,
  };
}

export const review: Part = async (setup) => {
  const runs = [await reviewed(setup, 10_000), await reviewed(setup, 100_000)];
  const faults = runs.reduce((sum, run) => sum + run.faults, 0);
  // Unlike a missed time, this is never the machine's doing.
  if (faults > 0) process.exitCode = 1;
  return {
    timings: runs.flatMap(({ timings }) => timings),
    targets: [{ name: 'Reviews lost, doubled or beyond their quota', value: faults, unit: '', atMost: 0 }],
    notes: runs.map(({ note }) => note),
  };
};
