import fc from 'fast-check';
import { expect, test } from 'vitest';
import { associationFeatures, countAssociations } from '../../core/model/associations.ts';
import { calibrated } from '../../core/model/confidence.ts';
import { fitConfidence, fitWeights, probabilities } from '../../core/model/reranker.ts';
import { thingsIn } from '../../core/model/traits.ts';
import { parseQuery } from '../../core/query/parse.ts';
import { check } from '../support/fast-check.ts';

const option = (probability, features, isRight) => ({ score: Math.log(probability), features, isRight });
const times = (count, options) => Array.from({ length: count }, () => ({ options, weight: 1 }));

test('without weights, options keep their odds', () => {
  const chance = fc.double({ min: 1e-6, max: 1, noNaN: true });
  check(
    fc.property(chance, chance, fc.integer(), (a, b, value) => {
      const [first] = probabilities([option(a, { value }), option(b, {})], {});
      expect(first).toBeCloseTo(a / (a + b));
    }),
  );
});

test('a feature that marks the right option overturns the scores, and an idle one gets no weight', () => {
  const options = [option(0.7, { wordsLeft: 1, idle: 1 }, false), option(0.3, { idle: 1 }, true)];
  const weights = fitWeights(times(100, options));
  expect(probabilities(options, weights)[1]).toBeGreaterThan(0.85);
  expect(Math.abs(weights.idle)).toBeLessThan(0.05);
});

test('one contest is too little to overturn them', () => {
  const options = [option(0.7, { rare: 1 }, false), option(0.3, {}, true)];
  expect(probabilities(options, fitWeights(times(1, options)))[0]).toBeGreaterThan(0.6);
});

test('calibration lowers a confidence that was too high', () => {
  const outcomes = Array.from({ length: 2000 }, (_, at) => ({
    probability: at % 2 ? 0.99 : 0.6,
    isRight: at % 20 < (at % 2 ? 14 : 4),
    weight: 1,
  }));
  const calibration = fitConfidence(outcomes);
  expect(calibrated(0.99, calibration)).toBeCloseTo(0.7, 1);
  expect(calibrated(0.6, calibration)).toBeCloseTo(0.2, 1);
});

const ENTRIES = new Map([
  ['Q1', { label: 'Tides', description: '1961 novel' }],
  ['Q2', { label: 'Tides', description: '1990 film' }],
]);
const things = (where) => thingsIn(parseQuery(`SELECT ?a { ${where} }`), ENTRIES);

test('a novel goes with an author, and a film with a screenwriter', () => {
  const seen = ['wd:Q1 wdt:P50 ?a', 'wd:Q2 wdt:P58 ?a'].flatMap(things);
  const associations = countAssociations([...seen, ...seen, ...seen]);
  expect(associationFeatures(things('wd:Q1 wdt:P50 ?a'), associations).entityFit).toBeGreaterThan(0);
  expect(associationFeatures(things('wd:Q1 wdt:P58 ?a'), associations).entityMisfit).toBeLessThan(0);
});

test('the things of a query are its described entities and its variables that join facts', () => {
  expect(
    things('?a p:P161 ?s . ?s ps:P161 ?b . ?s pq:P453 ?c . ?b wdt:P19/wdt:P17 ?d . ?a wdt:P144 wd:Q1'),
  ).toEqual([
    { words: [], roles: ['P161>', 'P144>'], isEntity: false },
    { words: [], roles: ['@P161', '+P453'], isEntity: false },
    { words: [], roles: ['>P161', 'P19>'], isEntity: false },
    { words: ['novel'], roles: ['>P144'], isEntity: true },
  ]);
});
