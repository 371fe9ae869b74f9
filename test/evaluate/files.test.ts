import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readPredictions } from '../../core/metrics/prediction-file.ts';
import { spansOfTags } from '../../core/metrics/tags.ts';
import { tokenize } from '../../core/text/tokens.ts';
import { awkwardText, check } from '../support/fast-check.ts';
import { fact, goldItem, jsonLines } from './support.ts';

const items = [
  goldItem(fact('Q1'), 'Who is Zoë? ', { id: '7', lcquad: { wording: 'question' } }),
  goldItem(fact('Q1'), 'Whom?', { id: '7', lcquad: { wording: 'paraphrase' } }),
  goldItem(fact('Q2'), 'What?', { id: '8' }),
  goldItem(fact('Q3'), 'Which?', { id: '8', source: 'other' }),
];

test('lines find their questions by text or by id, and the rest are counted', () => {
  const names = [
    { uid: 7 },
    { id: '7:paraphrase' },
    { id: 8, source: 'other' },
    { question: 'Who\u00a0is Zoe\u0308?' },
    { id: 9 },
  ];
  const lines = names.map((name, at) => ({ ...name, entities: [`wd:Q${at + 1}`], tags: null }));
  const { predictions, ...rest } = readPredictions(`${jsonLines(lines)}\r\n\r\n`, items);
  expect(items.map((item) => predictions.get(item)?.entities)).toEqual([['Q1'], ['Q2'], undefined, ['Q3']]);
  expect(rest).toEqual({ repeated: [4], unmatched: [5] });
});

test.each([
  ['{"id": 7, "sparql": "x"}\n{"id"', 'line 2: it is not JSON'],
  ['null', 'line 1: it has no question'],
  ['{"id": 8, "sparql": "x"}', 'several questions have the id 8'],
  ['{"id": 7, "query": "x"}', 'no line has any of sparql'],
  ['{"uid": 8, "sparql": "x"}', 'no line names one of the questions'],
  ['{"id": 70, "sparql": "x"}', 'no line names one of the questions'],
  ['{"id": 7, "entities": ["Ada"]}', 'entities.0: expected a Wikidata id'],
  ['{"id": 7, "sparql": "x", "logProbabilities": [0.9]}', 'logProbabilities.0'],
  ['{"id": 7, "tokens": ["who"], "tags": []}', 'one of `tags` for each'],
  ['{"id": 7, "tokens": ["why"], "tags": ["O"]}', '"why" is not in the question'],
])('%s is refused', (text, message) => {
  expect(() => readPredictions(text, items)).toThrow(message);
});

test('the thesis’s normalized words lead back to the question’s own', () => {
  const question = '🚀 Did O’Higgins see Łódź at -1.5?';
  const words = 'did o higgins see odz at 1 5'.split(' ');
  const spans = spansOfTags(question, words, 'O B-sbj_1 I-sbj_1 O I-obj_1 O B-num I-num'.split(' '));
  expect(spans.map(({ slot, start, end }) => [slot, [...question].slice(start, end).join('')])).toEqual([
    ['<sbj_1>', 'O’Higgins'],
    ['<obj_1>', 'Łódź'],
    ['<num>', '-1.5'],
  ]);
});

test('our own tokens are found where they stand', () => {
  check(
    fc.property(awkwardText, (text) => {
      const tokens = tokenize(text);
      // A token of nothing but accents has no letters to be found by.
      fc.pre(tokens.every((token) => !/^[\p{M}\p{Lm}]+$/u.test(token.text)));
      const spans = spansOfTags(
        text,
        tokens.map((token) => token.text),
        tokens.map(() => 'B-num'),
      );
      expect(spans).toEqual(tokens.map(({ start, end }) => ({ slot: '<num>', start, end })));
    }),
  );
});
