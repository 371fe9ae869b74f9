import fc from 'fast-check';
import { expect, test } from 'vitest';
import { normalizedLine, normalizedSentence } from '../../cli/baseline/normalize.ts';

test.each([
  ['Was Gabriela Mistral a poet?', 'was gabriela mistral a poet'],
  ["Bernardo O'Higgins, Chillán", 'bernardo o higgins chillan'],
  ['-1.5', '1 5'],
  ['Łódź', 'odz'],
  ['東京?', ''],
])('%s is normalized as in the thesis', (text, expected) => expect(normalizedLine(text)).toBe(expected));

test('a span keeps its beginning when its tokens split or vanish', () => {
  const conll = 'Is\tO\n"\tB-sbj_1\nÉ\tI-sbj_1\n.\tI-sbj_1\nT\tI-sbj_1\n-1.5\tB-num\n?\tO';
  expect(normalizedSentence(conll)).toBe('is\tO\ne\tB-sbj_1\nt\tI-sbj_1\n1\tB-num\n5\tI-num\n');
});

test('the tagger learns from the words that it is later given, with well-formed tags', () => {
  const token = fc.constantFrom('Dune', '?', '1.5', 'Łódź', '東京', "'s");
  const span = fc.tuple(fc.constantFrom('O', 'num', 'sbj_1'), fc.array(token, { minLength: 1 }));
  fc.assert(
    fc.property(fc.array(span), (spans) => {
      const conll = spans.flatMap(([slot, tokens]) =>
        tokens.map((text, at) => `${text}\t${slot === 'O' ? 'O' : `${at ? 'I' : 'B'}-${slot}`}`),
      );
      const rows = normalizedSentence(conll.join('\n')).split('\n').slice(0, -1);
      const [words, tags] = [0, 1].map((column) => rows.map((row) => row.split('\t')[column]));
      expect(words.join(' ')).toBe(normalizedLine(spans.flatMap(([, tokens]) => tokens).join(' ')));
      expect(tags.filter((tag) => tag[0] === 'B')).toEqual(
        spans
          .filter(([slot, tokens]) => slot !== 'O' && normalizedLine(tokens.join(' ')))
          .map(([slot]) => `B-${slot}`),
      );
    }),
    { seed: 1 },
  );
});
