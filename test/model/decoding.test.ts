import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { RELEASED_BUNDLE } from '../../cli/paths.ts';
import { repairQuery } from '../../core/dataset/repair.ts';

import { fillSlots } from '../../core/model/fill.ts';
import { readQuestion, wordPieces } from '../../core/model/input.ts';
import { encodeShape, fillHoles, parseShape, shapeOf } from '../../core/model/shape.ts';
import { bioTags, decodeSpans } from '../../core/model/spans.ts';
import { looseKey } from '../../core/query/key.ts';
import { parseQuery } from '../../core/query/parse.ts';
import { printTerm } from '../../core/query/print.ts';
import { deriveTemplate, fillTemplate } from '../../core/query/template.ts';
import { SHAPE_CASES } from '../starter/shapes.ts';
import { check } from '../support/fast-check.ts';

describe('shapes', () => {
  const { fragments } = JSON.parse(readFileSync(join(RELEASED_BUNDLE, 'vocabulary.json'), 'utf8'));

  test.each(SHAPE_CASES)('the released decoder can write $shape', ({ sparql }) => {
    const { query } = repairQuery(sparql);
    const { template, values } = deriveTemplate(query);
    const shape = encodeShape(template);
    expect(fragments).toEqual(expect.arrayContaining(shape.fragments));
    const properties = new Map(shape.properties.map((id, at) => [`P_${at + 1}`, id]));
    expect(looseKey(fillTemplate(fillHoles(parseShape(shape), properties), values))).toBe(looseKey(query));
  });

  test.each([
    'SELECT ?answer WHERE { <sbj_1> wdt:P_1 }',
    'SELECT ?answer WHERE { <sbj_1> wdt:P_1 ?obj }',
    'ASK WHERE { <sbj_1> wdt:P_1 ?obj FILTER(?sbj > <num>) }',
  ])('nonsense is refused: %s', (sparql) => expect(parseShape(shapeOf([sparql]))).toBeUndefined());
});

test('a text has the same pieces word by word as whole', () => {
  const json = JSON.parse(readFileSync(join(RELEASED_BUNDLE, 'tokenizer.json'), 'utf8'));
  const [pieces, whole] = [wordPieces(json), new Tokenizer(json, {})];
  const words = fc.array(fc.oneof(fc.lorem(), fc.string(), fc.string({ unit: 'grapheme', maxLength: 4 })));
  check(
    fc.property(
      words.map((each) => each.join(' ')),
      (text) => {
        expect(pieces.of(text)).toEqual(whole.encode(text, { add_special_tokens: false }).ids);
      },
    ),
  );
});

describe('tags', () => {
  test('the valid rows share all the probability', () => {
    const score = fc.double({ min: -20, max: 20, noNaN: true });
    check(
      fc.property(fc.array(fc.tuple(score, score), { minLength: 1, maxLength: 12 }), score, (tags, none) => {
        const { spans, absent } = decodeSpans(tags.flat(), none);
        expect(spans.reduce((sum, span) => sum + Math.exp(span.score), Math.exp(absent))).toBeCloseTo(1);
      }),
    );
  });

  test('an I with no B before it still gives a whole span', () => {
    const [best] = decodeSpans([-9, -9, -1, 5, -9, 5, -9, -9], -9).spans;
    expect(bioTags(4, [['<sbj_1>', best]])).toEqual(['O', 'B-sbj_1', 'I-sbj_1', 'O']);
  });
});

describe('filling', () => {
  /** A slot that the tagger puts on one token, and a little on those that follow it. */
  const taggedAt = (question, token) =>
    decodeSpans(
      question.tokens.flatMap((_, at) => [at === token ? 12 : -1, -12]),
      -3,
    );
  const link = (token, id) => ({
    first: token,
    last: token,
    unknown: id ? -5 : 0,
    candidates: id ? [{ id, score: 0 }] : [],
  });

  function fill(text, sparql, tokens, links = []) {
    const question = readQuestion(text);
    const tagged = new Map(Object.entries(tokens).map(([slot, token]) => [slot, taggedAt(question, token)]));
    const [best] = fillSlots({ question, template: parseQuery(sparql), tagged, links });
    return best && [...best.choices.values()].map(({ value }) => value && printTerm(value));
  }

  const FACT = 'ASK { <sbj_1> wdt:P1 <obj_1> }';

  test('standard: each slot takes its own mention', () => {
    expect(
      fill('Is Lima in Peru', FACT, { '<sbj_1>': 1, '<obj_1>': 3 }, [link(1, 'Q1'), link(3, 'Q2')]),
    ).toEqual(['wd:Q1', 'wd:Q2']);
  });

  test('force: a slot whose mention is taken gets the entity that is left', () => {
    const values = fill('Is Lima in Peru', FACT, { '<sbj_1>': 1, '<obj_1>': 1 }, [
      link(1, 'Q1'),
      link(3, 'Q2'),
    ]);
    expect(values.toSorted()).toEqual(['wd:Q1', 'wd:Q2']);
  });

  test('an unknown name stays unknown, rather than take another entity', () => {
    expect(
      fill('Is Zork in Peru', 'ASK { <sbj_1> wdt:P1 ?x }', { '<sbj_1>': 1 }, [link(1), link(3, 'Q2')]),
    ).toEqual([undefined]);
  });

  test('force: a year gives both its ends', () => {
    expect(
      fill('Who led in 2013', 'ASK { FILTER(?a < <date> && ?b >= <date_2>) }', {
        '<date>': -1,
        '<date_2>': 3,
      }),
    ).toEqual(['"2014-01-01T00:00:00Z"^^xsd:dateTime', '"2013-01-01T00:00:00Z"^^xsd:dateTime']);
  });

  test('a decade gives the year that its test needs, and equals none', () => {
    const tested = (test, text = 'in the 1970s') =>
      fill(text, `ASK { FILTER(YEAR(?d) ${test} <num>) }`, { '<num>': 2 });
    expect(['<', '>=', '<=', '>'].flatMap((test) => tested(test))).toEqual(['1970', '1970', '1979', '1979']);
    expect([tested('='), tested('=', "in the 1970's")]).toEqual([undefined, undefined]);
    expect(
      fill('in the 1970s', 'ASK { FILTER(YEAR(?d) >= <num> && YEAR(?d) <= <num_2>) }', {
        '<num>': 2,
        '<num_2>': -1,
      }),
    ).toEqual(['1970', '1979']);
  });

  test('values arrive whole, though only part was tagged', () => {
    expect(fill('over 2 million', 'ASK { FILTER(?x > <num>) }', { '<num>': 1 })).toEqual(['2000000']);
    expect(
      fill('named "Say "Hi" Now"', 'ASK { FILTER(CONTAINS(LCASE(?x), <str_value>)) }', { '<str_value>': 2 }),
    ).toEqual(['"say \\"hi\\" now"']);
  });
});
