import { drizzle } from 'drizzle-orm/d1';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { fillCases, openDatabase } from '../../cli/benchmark/review-database.ts';
import { answerCacheOf, FRESH_MS } from '../../functions/pipeline/answer-cache.ts';
import { mayBeAccepted } from '../../functions/review/accepted-wordings.ts';
import { scratchFolder } from '../support/product.ts';

const localCache = (variables = {}) => answerCacheOf({ LOOPBACK: { fetch }, ...variables });
const later = (ms) => vi.setSystemTime(Date.now() + ms);
afterEach(() => vi.useRealTimers());

test('a reply is gone within a minute of the start of its request', async () => {
  const cache = localCache();
  later(20_000);
  cache.write('key', { text: 'kept' });
  expect(await localCache().read('key')).toEqual({ text: 'kept' });
  later(40_000);
  expect(await localCache().read('key')).toBeUndefined();
});

test('the oldest replies make room', async () => {
  const cache = localCache();
  for (let at = 0; at < 100; at++) cache.write(`${at}`, { text: 'x'.repeat(100_000) });
  expect([await cache.read('0'), (await cache.read('99')).text.length]).toEqual([undefined, 100_000]);
});

test('ANSWER_CACHE switches it off', () => {
  expect(localCache({ ANSWER_CACHE: 'false' })).toBeUndefined();
});

test('an isolate misses no wording that others accepted, however many, and rules out the rest', async () => {
  const { DB, close } = await openDatabase(scratchFolder());
  onTestFinished(close);
  const accept = (ids) =>
    DB.exec(`UPDATE cases SET accepted = start, accepted_text_key = 'mended ' || id WHERE ${ids}`);
  const may = (key) => mayBeAccepted(() => drizzle(DB), key);
  await fillCases(DB, 2600);
  await accept('id <= 2500');
  for (const key of ['2500', 'mended 2500', '1']) expect(await may(key)).toBe(true);
  expect(await may('2600')).toBe(false);
  await accept('id = 2600');
  later(FRESH_MS);
  expect(await may('2600')).toBe(true);
});
