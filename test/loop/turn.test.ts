/** The loop in miniature, with a simulated reviewer and a model small enough to train in seconds. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { corrupt } from '../../bench/loop/faults.ts';
import { reviewQueue } from '../../bench/loop/reviewer.ts';
import { splitFile, writeNormalized } from '../../cli/dataset/files.ts';
import { checkedVersion, promote, recordVerdict } from '../../cli/model/installed.ts';
import { RELEASED_BUNDLE, ROOT } from '../../cli/paths.ts';
import { rightAnswers } from '../../cli/train/release.ts';
import { seededRandom } from '../../core/dataset/random.ts';
import { printQuery } from '../../core/query/print.ts';
import { entitiesOf } from '../../core/query/template.ts';
import { makeEncoder } from '../support/encoder.ts';
import { quiddity, scratchFolder, startProduct } from '../support/product.ts';
import { manifestOf, syntheticCases } from './support.ts';

const python = process.env.QUIDDITY_PYTHON;
if (!python)
  console.warn("Skipping the loop's test: set QUIDDITY_PYTHON to a Python that has the trainer's packages.");

const FACTS = /\{ wd:Q\d+ wdt:P(17|19|26|50|57|61|569|571|577|1082|2044|2067) \?answer \}$/;
const COUNTS = /^SELECT \(COUNT.+ AS \S+ WHERE \{ wd:Q\d+ wdt:P398 \S+ \}$/;
const REVIEWS = 100;

test.runIf(python)(
  'corrections found by the queue become a better, installed model',
  { timeout: 900_000 },
  async () => {
    // The trainer's results depend on its number of threads.
    vi.stubEnv('OMP_NUM_THREADS', '1');
    const state = scratchFolder();
    const at = (name) => join(state, name);
    async function run(...args) {
      const result = await quiddity(...args, '--state', state);
      expect(result.code, result.stdout + result.stderr).toBe(0);
      return result;
    }
    makeEncoder(python, at('encoder'));

    const synthetic = await syntheticCases(state);
    const matching = (pattern) => synthetic.filter(({ queries }) => pattern.test(printQuery(queries[0])));
    const { train: truth, valid } = Object.groupBy(matching(FACTS), (item) => {
      item.split = entitiesOf(item.queries[0])[0].slice(1) % 7 < 2 ? 'valid' : 'train';
      return item.split;
    });
    const { cases, faults } = corrupt(truth, 0.2, seededRandom(1));
    await writeNormalized(at('corrupted'), [...cases, ...valid]);
    await run(
      'train',
      '--from',
      at('corrupted'),
      '--out',
      at('before'),
      '--encoder',
      at('encoder'),
      '--epochs',
      '3',
    );
    // It would never pass against the released model.
    await recordVerdict(state, await checkedVersion(at('before')), await checkedVersion(RELEASED_BUNDLE), {
      refusals: [],
    });
    await promote(state, at('before'));

    // The first model has no fragment for counting, and neither it nor the lexicon has this property.
    const novel = matching(COUNTS).slice(0, 10);
    expect(novel).toHaveLength(10);
    for (const { queries } of novel) queries[0].where[0].predicate.name = 'wdt:P99999';
    const product = await startProduct({ state });
    onTestFinished(product.close);
    await run('dataset', 'import', splitFile(at('corrupted'), 'train'));
    for (const { question } of novel)
      await fetch(`${product.url}/api/feedback`, {
        method: 'POST',
        body: JSON.stringify({ question, verdict: 'wrong' }),
      });
    const reviewed = await reviewQueue(product.url, [...truth, ...novel], novel.length + REVIEWS);
    const found = reviewed.filter(({ question }) => faults.has(question)).length;
    expect(found).toBeGreaterThan(2 * 0.2 * REVIEWS);

    await run('dataset', 'import', splitFile(at('corrupted'), 'valid'), '--no-predict');
    await run('dataset', 'export', '--out', at('export'));
    const retrain = (from, out) => ['train', '--continue', '--epochs', '6', '--from', from, '--out', at(out)];
    await run(...retrain(`${product.url}/api/datasets/latest`, 'after'));
    const [before, after] = [manifestOf(at('before')), manifestOf(at('after'))];
    expect(after.training.continued.from).toBe(before.version);
    expect(readFileSync(at('after/encoder.weights')).equals(readFileSync(at('before/encoder.weights')))).toBe(
      true,
    );
    // The first model is already near the ceiling on validation, so the gain shows on the new questions.
    // The gate, below, holds the rest.
    const learned = await rightAnswers({ state, models: at('after') }, novel, 'Asking');
    expect(learned.filter(Boolean).length).toBeGreaterThan(novel.length / 2);

    const resumable = retrain(at('export'), 'resumed');
    const interrupted = spawn(process.execPath, [join(ROOT, 'cli/main.ts'), ...resumable, '--state', state]);
    interrupted.stderr.on('data', (text) => `${text}`.includes('Epoch 2 of') && interrupted.kill());
    await once(interrupted, 'close');
    expect((await run(...resumable)).stderr).toMatch(/Resuming at step [1-9]/);
    expect(manifestOf(at('resumed'))).toEqual(after);

    await run('model', 'gate', at('after'), '--from', at('export'));
    await run('model', 'promote', at('after'));
    expect((await run('model', 'status')).stdout).toMatch(after.version);
  },
);
