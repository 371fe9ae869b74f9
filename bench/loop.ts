/**
 * One turn of the loop, with a simulated reviewer. docs/retraining.md describes it.
 * Usage: node bench/loop.ts NORMALIZED_DIR --state DIR, where the state has a graph and no reviews.
 * Its results stay in the state's loop/, and the same command goes on after an interruption.
 */
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { readQuestionFiles, splitFile, writeNormalized, writeWhole } from '../cli/dataset/files.ts';
import { ROOT } from '../cli/paths.ts';
import { withReviews } from '../cli/server/server.ts';
import { rightAnswers } from '../cli/train/release.ts';
import type { Case, Split } from '../core/dataset/case.ts';
import { seededRandom, shuffled } from '../core/dataset/random.ts';
import { judge } from '../core/metrics/gate.ts';
import { parseQuery } from '../core/query/parse.ts';
import { corrupt } from './loop/faults.ts';
import { reviewQueue } from './loop/reviewer.ts';

const CORRUPTED_SHARE = 0.2;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    state: { type: 'string', default: '.quiddity' },
    train: { type: 'string', default: '12000' },
    valid: { type: 'string', default: '1500' },
    reviews: { type: 'string', default: '2000' },
    epochs: { type: 'string', default: '4' },
  },
});
const { state } = values;
const random = seededRandom(1);
const at = (name: string): string => join(state, 'loop', name);

const quiddity = (...args: string[]): string =>
  execFileSync(process.execPath, [join(ROOT, 'cli/main.ts'), ...args, '--state', state], {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });

/** Runs a step once, and keeps what it gives. */
async function step<Result>(name: string, work: () => Result | Promise<Result>): Promise<Result> {
  const file = at(`${name}.json`);
  if (!existsSync(file)) {
    const started = performance.now();
    const result = await work();
    await writeWhole(file, JSON.stringify({ result, seconds: (performance.now() - started) / 1000 }));
  }
  const { result, seconds } = JSON.parse(readFileSync(file, 'utf8'));
  console.error(`${name}: ${Math.round(seconds)} s`);
  return result;
}

async function sample(split: Split, count: string): Promise<Case[]> {
  const { cases } = await readQuestionFiles([splitFile(positionals[0]!, split)]);
  return shuffled(cases, random)
    .slice(0, Number(count))
    .map(({ source, id, question, sparql, mentions }) => ({
      source,
      id,
      split,
      question: question!,
      queries: [parseQuery(sparql!)],
      mentions: mentions!,
    }));
}

const [truth, valid] = [await sample('train', values.train), await sample('valid', values.valid)];
const { cases, faults } = corrupt(truth, CORRUPTED_SHARE, random);
await step('corrupt', () => writeNormalized(at('corrupted'), [...cases, ...valid]));

// The released model has learned the right annotations, so the queue gets one that knows only the corrupted ones.
await step('train', () =>
  quiddity('train', '--from', at('corrupted'), '--out', at('before'), '--epochs', values.epochs),
);
const importSplit = (split: Split, ...more: string[]): string =>
  quiddity('dataset', 'import', splitFile(at('corrupted'), split), '--models', at('before'), ...more);
await step('import', () => importSplit('train'));
const reviewed = await step('review', () =>
  withReviews({ state, models: at('before') }, async (url) =>
    (await reviewQueue(url, truth, Number(values.reviews))).map(({ source, question }) => ({
      source,
      question,
    })),
  ),
);

const tally = (counted: typeof reviewed, keyOf: (item: (typeof reviewed)[number]) => string | undefined) =>
  Map.groupBy(
    counted.filter(({ question }) => faults.has(question)),
    keyOf,
  );
const groupings: Parameters<typeof tally>[1][] = [
  () => 'all',
  (item) => faults.get(item.question),
  (item) => item.source,
];
console.log(`${reviewed.length} of ${truth.length} cases were reviewed. Faults:`);
console.table(
  groupings.flatMap((keyOf) =>
    [...tally(truth, keyOf)].map(([group, { length: planted }]) => {
      const found = tally(reviewed, keyOf).get(group)?.length ?? 0;
      const atRandom = (planted * reviewed.length) / truth.length;
      return { group, planted, found, atRandom: Math.round(atRandom), times: +(found / atRandom).toFixed(2) };
    }),
  ),
);

// The validation cases arrive only now, so that the reviewer never met them.
await step('export', () => [
  importSplit('valid', '--no-predict'),
  quiddity('dataset', 'export', '--out', at('export')),
]);
const retrain = (from: string, out: string): string =>
  quiddity(
    'train',
    '--from',
    at(from),
    '--out',
    at(out),
    '--continue',
    at('before'),
    '--rehearse',
    values.train,
  );
await step('retrain', () => retrain('export', 'after'));
// As many steps again with no corrections, to tell their effect from that of more training.
await step('control', () => retrain('corrupted', 'control'));

const score = (name: string): Promise<boolean[]> =>
  step(`score-${name}`, () => rightAnswers({ state, models: at(name) }, valid, `Asking ${name}`));
async function compare(baseline: string, model: string): Promise<void> {
  const [installed, candidate] = [await score(baseline), await score(model)];
  const outcomes = valid.map(({ source }, row) => ({
    source,
    installed: installed[row]!,
    candidate: candidate[row]!,
  }));
  console.log(`Exact matches of ${baseline} (as installed) and ${model} (as candidate):`);
  console.table(judge(outcomes, []).comparisons.filter(({ questions }) => questions > 0));
}
await compare('before', 'after');
await compare('control', 'after');
