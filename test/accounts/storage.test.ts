import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { importGraph, resetGraph } from '../../cli/graph/store.ts';
import { ROOT } from '../../cli/paths.ts';
import { startServer, withReviews } from '../../cli/server/server.ts';
import { claimStorage } from '../../cli/server/storage.ts';
import { entity } from '../graph/fixtures.ts';
import { quiddity, scratchFolder } from '../support/product.ts';

const getJson = async (url) => (await fetch(url)).json();
const reviewsNeeded = async (url) => (await getJson(`${url}/api/curate/settings`)).reviewsNeeded;
const setReviewsNeeded = (url, reviewsNeeded) =>
  fetch(`${url}/api/curate/settings`, { method: 'PUT', body: JSON.stringify({ reviewsNeeded }) });

test('the reviews outlast the graph, and the names come from the current one', async () => {
  const state = scratchFolder();
  await withReviews({ state }, (url) => setReviewsNeeded(url, 4));
  const { lexiconFile } = await importGraph(state, [entity('Q7', 'Zanzibar quince')], () => {});
  const lexicon = readFileSync(lexiconFile);
  const look = () =>
    withReviews({ state }, async (url) => [
      await reviewsNeeded(url),
      (await getJson(`${url}/api/review/search?type=item&q=Zanzibar+quince`)).some(({ id }) => id === 'Q7'),
    ]);
  expect(await look()).toEqual([4, true]);
  expect(readFileSync(lexiconFile).equals(lexicon)).toBe(true);
  resetGraph(state);
  expect(await look()).toEqual([4, false]);
});

test('other commands work beside a server', async () => {
  const state = scratchFolder();
  const first = await startServer({ state });
  onTestFinished(() => first.close());
  expect(await withReviews({ state }, async (url) => url)).toBe(first.url);
  expect(await quiddity('ask', 'Who wrote Hamlet?', '--state', state)).toMatchObject({ code: 0 });

  const second = await startServer({ state });
  onTestFinished(() => second.close());
  expect(second.reviewsAt).toBe(first.url);
  expect(await getJson(`${second.url}/api/ask?q=Who+wrote+Hamlet`)).toHaveProperty('sparql');
  expect(await getJson(`${second.url}/api/users`)).toMatchObject({ status: 503 });
});

test('two commands that write reviews take turns', async () => {
  const state = scratchFolder();
  const addOne = () =>
    withReviews({ state }, async (url) => {
      const before = await reviewsNeeded(url);
      await setReviewsNeeded(url, before + 1);
      return before;
    });
  expect((await Promise.all([addOne(), addOne()])).sort()).toEqual([1, 2]);
});

test('a killed command leaves the storage free', async () => {
  const state = scratchFolder();
  const script = `
    import { claimStorage } from './cli/server/storage.ts';
    (await claimStorage(process.argv[1])).share('http://127.0.0.1:1');
    setTimeout(() => (gc(), console.log('holding')));
    process.stdin.resume();`;
  const holder = spawn(process.execPath, ['--expose-gc', '--input-type=module', '-e', script, state], {
    cwd: ROOT,
  });
  onTestFinished(() => void holder.kill());
  await once(holder.stdout, 'data');
  expect(await claimStorage(state)).toBeInstanceOf(URL);
  holder.kill('SIGKILL');
  await once(holder, 'exit');
  const storage = await claimStorage(state);
  expect(storage).not.toBeInstanceOf(URL);
  storage.release();
});
