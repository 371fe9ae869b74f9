import fc from 'fast-check';
import { expect, test } from 'vitest';
import { answerSet, QaldAnswers } from '../../core/metrics/answers.ts';
import { bleu, bleuCounts } from '../../core/metrics/bleu.ts';
import { differences, estimates, resample } from '../../core/metrics/bootstrap.ts';
import { qaldCounts } from '../../core/metrics/overlap.ts';
import { reportSystems } from '../../core/metrics/report.ts';
import { printQuery } from '../../core/query/print.ts';
import { queries } from '../query/arbitrary.ts';
import { check } from '../support/fast-check.ts';
import { fact, goldItem, reportOf, runOf, valuesOf } from './support.ts';

const slots = (start) => [{ slot: '<sbj_1>', start, end: 13 }];
const copies = (count) => Array(count).fill(goldItem(fact('Q1')));

test('a missing prediction is wrong, and is left out only of the attempted figures', () => {
  const report = reportOf(copies(4), [
    { sparql: fact('Q1'), slots: slots(10) },
    { sparql: [fact('Q2'), 'SELECT ?x { wd:Q1 wdt:P19 ?x }'], slots: slots(10) },
    { sparql: fact('Q1', 'P20'), slots: slots(6) },
  ]);
  expect(valuesOf(report.scores)).toMatchObject({
    exactMatch: 25,
    exactMatchTop5: 50,
    stringAccuracyTop5: 25,
    templateMatch: 50,
    entityMicroPrecision: 66.67,
    entityMicroRecall: 50,
    entityMacroF1: 50,
    propertyMacroF1: 50,
    taggerMicroF1: 57.14,
    slotMicroF1: 57.14,
  });
  expect(report.attemptedScores.exactMatch).toMatchObject({ value: 33.33, questions: 3 });
  expect(report.byStage.map(({ questions }) => questions)).toEqual([1, 0, 0, 1, 1, 0, 0, 1]);
});

test('only five predictions count, a gap keeps its rank, and nothing matches an unusable gold query', () => {
  const lines = [
    { sparql: [...Array(5).fill(fact('Q2')), fact('Q1')] },
    { sparql: [null, fact('Q1')] },
    { sparql: 'SELECT {' },
  ];
  const { scores } = reportOf([...copies(2), goldItem('SELECT {')], lines);
  expect(valuesOf(scores)).toMatchObject({ exactMatch: 0, exactMatchTop5: 33.33, entityMacroF1: 0 });
});

test('a system that copies the gold query is right by every measure', () => {
  const perfect = { exactMatch: 100, stringAccuracy: 100, bleu: 100, templateMatch: 100, slotMacroF1: 100 };
  const scoresOf = (item) => valuesOf(reportOf([item], [{ sparql: item.raw.sparql }]).scores);
  const faulty =
    'select ?e where { ?e wdt:P31 wd:Q5 . ?e wdt:P2048 ?o } . ?e wdt:P27 wd:Q30 ORDER BY DESC(?o)LIMIT 5';
  expect(scoresOf(goldItem(faulty, 'Who?', { lcquad: { wording: 'question' } }))).toMatchObject(perfect);
  check(
    fc.property(queries, (query) => {
      const item = goldItem(printQuery(query));
      fc.pre(item.query !== undefined);
      expect(scoresOf(item)).toMatchObject(perfect);
    }),
    10,
  );
});

// The values are sacrebleu 2.6.0's.
test.each([
  ['a b c d e f', 'a b c d e f', 100],
  ['a b c d x f', 'a b c d e f g', 45.48],
  ['a a a b b x', 'a b c d e f', 16.23],
  ['a b c', 'a b c', 0],
  ['x y z w', 'a b c d', 0],
])('BLEU of "%s" against "%s"', (written, reference, score) => {
  expect(bleu(bleuCounts(written.split(' '), reference.split(' ')))).toBeCloseTo(score, 2);
});

test('perplexity is per token, with the end mark', () => {
  const line = { template: ['ASK { <sbj_1> wdt:P1 ?x }', 'ASK { <sbj_1> wdt:P2 ?x }'] };
  const logProbabilities = [2, 3].map((each) => -8 * Math.log(each));
  const gold = { logProbability: -4 * Math.log(5), tokens: 4 };
  const { scores } = reportOf([goldItem('ASK { wd:Q1 wdt:P2 ?x }')], [{ ...line, logProbabilities, gold }]);
  expect(valuesOf(scores)).toMatchObject({ perplexity: 2, perplexityTop5: 3, goldPerplexity: 5 });
});

test('QALD F1 follows GERBIL’s table, and an unsure reply abstains', () => {
  const cases = [
    [[], []],
    [[], ['a']],
    [['a'], []],
    [['a'], ['b']],
  ];
  expect(cases.map(([gold, given]) => qaldCounts(gold, given))).toEqual([
    [1, 1],
    [0, 0],
    [1, 0],
    [0, 0],
  ]);
  const items = copies(3);
  const run = runOf(
    'system',
    items,
    [false, true, false].map((unsure) => ({ sparql: fact('Q1'), unsure })),
  );
  run.trials[0].answers = { gold: ['red', 'green', 'blue'], top1: ['brown', 'green'], top5: [] };
  run.trials[1].answers = { gold: ['red'], top1: ['red'], top5: [] };
  const [{ scores }] = reportSystems(items, [run]);
  expect(scores.answerMacroF1).toMatchObject({ value: 70, questions: 2 });
  expect(scores.qaldF1.value).toBe(27.27);
});

test('answers have one spelling', () => {
  const given = ['http://www.wikidata.org/entity/Q1', 'wd:Q1', '+5.0', '5', '1889-04-07T00:00:00Z'];
  expect(answerSet([...given, '10000000000000001'])).toEqual(['Q1', '5', '1889-04-07', '10000000000000001']);
  const rows = { results: { bindings: [{ a: { value: 'x' }, b: { value: 7 } }] } };
  expect(QaldAnswers.parse([rows, { boolean: false, results: {} }])).toEqual(['x', '7', 'false']);
});

test('the curve puts unsure replies last, passes through the stop, and never parts a tie', () => {
  const reply = (count, item, confidence, unsure) =>
    Array(count).fill({ sparql: fact(item), confidence, unsure });
  const lines = [
    ...reply(10, 'Q1', 0.9, false),
    ...reply(10, 'Q2', 0.99, true),
    ...reply(10, 'Q2', 0.5, false),
    ...reply(5, 'Q1', 0.5, false),
  ];
  const { curve, scores } = reportOf(copies(50), lines);
  expect(curve.map(Object.values)).toEqual([
    [20, 100],
    [50, 60],
    [70, 42.86],
  ]);
  expect(valuesOf(scores)).toMatchObject({ coverage: 50, sureExactMatch: 60, sureAndWrong: 20 });
});

test('intervals are the binomial’s, and pairing finds what they would hide', () => {
  const picks = [...Array(400).keys()];
  const share = ([right], questions) => (100 * right) / questions;
  const system = (isRight) =>
    resample([{ rows: picks.map((at) => [Number(isRight(at))]), measures: { share } }], picks);
  const half = system((at) => at < 200);
  const { low, high } = estimates(half).share;
  expect(Math.max(Math.abs(low - 45.1), Math.abs(high - 54.9))).toBeLessThan(0.7);
  expect(differences(half, half).share).toMatchObject({ value: 0, low: 0, high: 0, p: 1 });
  expect(
    differences(
      half,
      system((at) => at < 212),
    ).share.p,
  ).toBeLessThan(0.01);
  // 106 gained and 94 lost: the sign test gives 0.44.
  expect(
    differences(
      half,
      system((at) => at >= 94 && at < 306),
    ).share.p,
  ).toBeCloseTo(0.44, 1);
});
