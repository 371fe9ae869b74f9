import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { REGRESSION_QUESTIONS } from '../../cli/model/gate.ts';
import { openLexicon } from '../../cli/lexicon.ts';
import { rowsOf, withRehearsal } from '../../cli/train/data.ts';
import { idsIn } from '../../core/answer/labels.ts';
import { textKey } from '../../core/dataset/normalize.ts';
import { chanceOfLoss, judge } from '../../core/metrics/gate.ts';
import { parseQuery } from '../../core/query/parse.ts';
import { check } from '../support/fast-check.ts';
import { scratchFolder } from '../support/product.ts';
import { syntheticCases } from './support.ts';

const outcomes = (source, { same = 0, gained = 0, lost = 0 }) => [
  ...Array(same).fill({ source, installed: true, candidate: true }),
  ...Array(gained).fill({ source, installed: false, candidate: true }),
  ...Array(lost).fill({ source, installed: true, candidate: false }),
];
const UNCHANGED = outcomes('own', { same: 100 });

test('the sign test gives binomial tails, also for many questions', () => {
  expect(chanceOfLoss(0, 0)).toBe(1);
  expect(chanceOfLoss(0, 5)).toBeCloseTo(1 / 32);
  expect(chanceOfLoss(2, 8)).toBeCloseTo(56 / 1024);
  expect(chanceOfLoss(5000, 5001)).toBeCloseTo(0.5);
});

test('a loss on one source is refused, however much another gains', () => {
  const validation = [
    ...outcomes('big', { same: 900, gained: 80 }),
    ...outcomes('small', { same: 40, lost: 6 }),
  ];
  expect(judge(validation, UNCHANGED).refusals).toEqual([
    'It is worse on small: 6 lost and 0 gained, of 46.',
  ]);
});

test('a whole set may not lose over a point, even within chance', () => {
  const refusals = (changes, own = UNCHANGED) =>
    judge(outcomes('a', { same: 800, ...changes }), own).refusals;
  expect(refusals({ gained: 95, lost: 105 })).toEqual([]);
  expect(refusals({ gained: 94, lost: 106 })).toEqual([expect.stringContaining('all validation')]);
  expect(refusals({}, outcomes('own', { same: 97, lost: 3 }))).toEqual([
    expect.stringContaining('regression questions'),
  ]);
});

test('a candidate that is nowhere worse passes', () => {
  const sets = fc.array(fc.tuple(fc.nat(300), fc.nat(300), fc.nat(20)), { minLength: 2, maxLength: 4 });
  check(
    fc.property(sets, (counts) => {
      const [own, ...sources] = counts.map(([same, lost, more], at) =>
        outcomes(`${at}`, { same, lost, gained: lost + more }),
      );
      expect(judge(sources.flat(), own).refusals).toEqual([]);
    }),
  );
});

test('rehearsal keeps every reviewed case, and favours small sources', () => {
  const rows = (source, count, reviewers = 0) =>
    Array.from({ length: count }, (_, id) => ({ source, id, reviewers }));
  const all = [...rows('large', 8100), ...rows('small', 100), ...rows('reviewed', 700, 2)];
  const chosen = Object.groupBy(withRehearsal(all, 500, 1), ({ source }) => source);
  expect([chosen.reviewed.length, chosen.large.length, chosen.small.length]).toEqual([700, 450, 50]);
  expect(withRehearsal(all, 9000, 1)).toHaveLength(all.length);
});

test("the regression questions are about the starter graph, and none is among the patterns' questions", async () => {
  const state = scratchFolder();
  const rows = rowsOf(readFileSync(REGRESSION_QUESTIONS, 'utf8'), 'regression');
  const ids = rows.flatMap(({ sparql }) => idsIn(parseQuery(sparql)));
  const entries = await (await openLexicon(state)).entries(ids);
  expect(ids.filter((id) => !entries.has(id))).toEqual([]);
  const trained = new Set((await syntheticCases(state)).map(({ question }) => textKey(question)));
  expect(rows.map(({ question }) => question).filter((question) => trained.has(textKey(question)))).toEqual(
    [],
  );
});
