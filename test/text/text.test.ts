import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { indexTerms, typoSearch } from '../../core/lexicon/terms.ts';
import { readDate, readNumber } from '../../core/text/numbers.ts';
import { readPeriod } from '../../core/text/periods.ts';
import { quotationsIn } from '../../core/text/quotations.ts';
import { isTypo } from '../../core/text/similarity.ts';
import { tokenize, tokenTexts } from '../../core/text/tokens.ts';
import { nameKey, wordsOf } from '../../core/text/words.ts';
import { awkwardText, check } from '../support/fast-check.ts';

describe('tokens', () => {
  test.each([
    ['below -1.5?', 'below|-1.5|?'],
    ['1,200,000, or 1.2e-05', '1,200,000|,|or|1.2e-05'],
    ['1914-18', '1914|-|18'],
    ['the 3rd 1.5km', 'the|3rd|1.5|km'],
    ["O'Higgins's C# and AC/DC", "O|'|Higgins|'s|C#|and|AC|/|DC"],
    ['👩‍🚀 E\u0301mile', '👩‍🚀|E\u0301mile'],
  ])('%s', (text, tokens) => expect(tokenTexts(text).join('|')).toBe(tokens));

  test('offsets count code points', () => {
    check(
      fc.property(awkwardText, (text) => {
        for (const token of tokenize(text))
          expect([...text].slice(token.start, token.end).join('')).toBe(token.text);
      }),
    );
  });
});

describe('names', () => {
  const key = (name) => nameKey(wordsOf(name));

  test.each([
    ['Émile Zola', 'emile zola'],
    ['E\u0301mile', 'Émile'],
    ['Łódź', 'Lodz'],
    ['countries', 'country'],
    ['movies', 'movie'],
    ['churches', 'church'],
    ['viruses', 'virus'],
    ["Einstein's", 'Einstein'],
    ['The Beatles', 'beatles'],
    ['U.S.A.', 'USA'],
    ['Spider-Man', 'spiderman'],
  ])('%s is %s', (a, b) => expect(key(a)).toBe(key(b)));

  test.each([
    ['C#', 'C'],
    ['C++', 'C'],
    ['Niger', 'Nigeria'],
  ])('%s is not %s', (a, b) => expect(key(a)).not.toBe(key(b)));

  test('a changed digit is no typo', () => expect(isTypo('apollo11', 'apollo12')).toBe(false));

  test('the index finds a name through any one typo', () => {
    const letter = fc.constantFrom(...'abcdefghij');
    check(
      fc.property(
        fc.string({ unit: letter, minLength: 5, maxLength: 30 }),
        fc.nat(),
        letter,
        (name, place, other) => {
          const at = place % name.length;
          const [before, after] = [name.slice(0, at), name.slice(at + 1)];
          const typos = [
            before + after,
            before + other + after,
            before + other + name.slice(at),
            before + after.slice(0, 1) + name[at] + after.slice(1),
          ];
          const terms = indexTerms([name]).split(' ');
          for (const typo of typos)
            expect(terms.some((term) => typoSearch([typo]).includes(`"${term}"`))).toBe(true);
        },
      ),
    );
  });
});

describe('values', () => {
  test.each([
    ['-1.5', '-1.5'],
    ['−3', '-3'],
    ['1,200,000', '1200000'],
    ['1.1 million', '1100000'],
    ['a billion', '1000000000'],
    ['three', '3'],
    ['.5', '0.5'],
    ['1.2e-05', '1.2e-05'],
    ['1,20', undefined],
    ['8000m', '8000'],
    ['50km', '50'],
    ['2bn', '2000000000'],
    ['1m', undefined],
    ['5 constructor', undefined],
  ])('the number %s', (written, value) => expect(readNumber(written)).toBe(value));

  test.each([
    ['1990', '1990-01-01T00:00:00Z'],
    ['2006-10-10', '2006-10-10T00:00:00Z'],
    ['Oct 9th, 2006', '2006-10-09T00:00:00Z'],
    ['9 October 2006', '2006-10-09T00:00:00Z'],
    ['30 February 2006', undefined],
    ['01/02/2024', undefined],
  ])('the date %s', (written, value) => expect(readDate(written)).toBe(value));

  test.each([
    ['1970s', { from: 1970, to: 1979 }],
    ["70's", { from: 1970, to: 1979 }],
    ['Seventies', { from: 1970, to: 1979 }],
    ['2000s', { from: 2000, to: 2009 }],
    ['1800s', { from: 1800, to: 1899 }],
    ['19th-century', { from: 1801, to: 1900 }],
    ['twenty-first century', { from: 2001, to: 2100 }],
    ['20s', undefined],
    ['1975s', undefined],
    ['last century', undefined],
  ])('the period %s', (written, period) => expect(readPeriod(written)).toEqual(period));

  test.each([
    ['named "a b" or “c”?', ['a b', 'c']],
    ['named "say "hi" now"?', ['say "hi" now']],
    ['named "schindler\'s"?', ["schindler's"]],
    ['named "a") } ?o" here', ['a") } ?o']],
    ["Einstein's parents' home", []],
    ['"Who is named \'x\' here?"', ['x']],
  ])('the quotations of %s', (text, inside) => {
    expect(quotationsIn(text).map(({ start, end }) => [...text].slice(start, end).join(''))).toEqual(inside);
  });
});
