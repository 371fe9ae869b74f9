import { describe, expect, test } from 'vitest';
import { droppedWord } from '../../core/answer/doubts.ts';
import { namesakesOf } from '../../core/answer/namesakes.ts';
import { readQuestion } from '../../core/model/input.ts';
import { withRanks } from '../../core/model/ranks.ts';
import { parseQuery } from '../../core/query/parse.ts';
import { readOrdinal, writeOrdinal } from '../../core/text/ordinals.ts';

/** Words in brackets fill a slot. */
function marked(written) {
  const question = readQuestion(written.replace(/[[\]]/g, ''));
  const choices = [...written.matchAll(/\[(.*?)\]/g)].map(([, words]) => {
    const start = question.text.indexOf(words);
    const first = question.tokens.findIndex((token) => token.start === start);
    return { span: { first, last: question.tokens.findIndex(({ end }) => end === start + words.length) } };
  });
  return { question, choices };
}

function dropped(written, sparql, entries = new Map()) {
  const { question, choices } = marked(written);
  return droppedWord(question, parseQuery(sparql), choices, entries);
}

const LIST = 'SELECT ?a { ?a wdt:P1 ?v }';
const TOP = `${LIST} ORDER BY DESC(?v)`;
const having = (patterns) => `SELECT ?a { ?a wdt:P1 ?v . ${patterns} }`;

describe('words that a query leaves out', () => {
  test.for([
    ['the second largest lake', `${TOP} LIMIT 1`, 'second', `${TOP} OFFSET 1 LIMIT 1`],
    ['the 12th largest lake', `${TOP} OFFSET 1 LIMIT 1`, '12th', `${TOP} OFFSET 11 LIMIT 1`],
    ['the largest lake', LIST, 'largest', `${TOP} LIMIT 1`],
    ['top 5 lakes by area', `${TOP} LIMIT 1`, '5', `${TOP} LIMIT 5`],
    ['the three deepest lakes', `${TOP} LIMIT 10`, 'three', `${TOP} LIMIT 3`],
    ['his first album', LIST, 'first', `${TOP} LIMIT 1`],
    ['lakes not in Peru', LIST, 'not', having('FILTER NOT EXISTS { ?a wdt:P17 wd:Q1 }')],
    ["lakes that aren't in Peru", LIST, "aren't", having('MINUS { ?a wdt:P17 wd:Q1 }')],
    ['lakes other than Titicaca', LIST, 'other than', having('FILTER(?a != wd:Q1)')],
    ['what else did he write', LIST, 'else', having('FILTER(?a != wd:Q1)')],
    ['former mayors of Lima', LIST, 'former', having('?v pq:P582 ?end')],
    ['lakes in Peru or Chile', LIST, 'or', having('{ ?a wdt:P17 wd:Q1 } UNION { ?a wdt:P17 wd:Q2 }')],
    ['lakes deeper than Titicaca', LIST, 'than', having('wd:Q1 wdt:P1 ?w FILTER(?v > ?w)')],
    ['who ruled before Nero', LIST, 'before', having('?v pq:P1365 ?w')],
    ['films of the 1990s', LIST, '1990s', having('FILTER(YEAR(?v) >= 1990 && YEAR(?v) <= 1999)')],
  ])('%s', ([question, careless, word, heedful]) => {
    expect([dropped(question, careless), dropped(question, heedful)]).toEqual([word, undefined]);
  });

  test('a period needs both its ends, and is not where a term of office starts', () => {
    const both = 'FILTER(YEAR(?v) >= 1960 && YEAR(?v) <= 1969)';
    expect(dropped('born in the [1960s]', having(both))).toBeUndefined();
    for (const careless of ['FILTER(YEAR(?v) >= 1960)', `?a pq:P580 ?v ${both}`])
      expect(dropped('president in the [1960s]', having(careless))).toBe('the 1960s');
  });

  test('a year counts only where it fills a slot', () => {
    const inYear = having('FILTER(YEAR(?v) = 1990)');
    expect(dropped('the mayor of Lima in 1990', LIST)).toBe('1990');
    expect(dropped('the mayor of Lima on 3 May [1990]', inYear)).toBeUndefined();
    expect(dropped('the second novel of [1990]', inYear)).toBe('second');
  });

  test.for([
    'who directed [No Country for Old Men]',
    'who was [the 16th] president',
    'is Lima a capital or not',
    "Lima is a capital, isn't it?",
    "what is Nero's first name",
    'who are the two senators of Ohio',
    'what is Lima named after',
    'what is Nero most famous for',
  ])('nothing is missing from “%s”', (question) => expect(dropped(question, LIST)).toBeUndefined());

  test("a property's own name explains its words", () => {
    expect(
      dropped('sex or gender of Nero', LIST, new Map([['P1', { label: 'sex or gender' }]])),
    ).toBeUndefined();
  });

  test('a name that was matched loosely does not hide a word', () => {
    const { question, choices } = marked('who are the [former presidents of Chile]');
    const candidate = { kind: 'loose', name: 'President of Chile' };
    expect(droppedWord(question, parseQuery(LIST), [{ ...choices[0], candidate }], new Map())).toBe('former');
  });
});

test.for([
  ['the forty-second largest lake', 'OFFSET 1 LIMIT 1', { offset: 41, limit: 1 }],
  ['the third album of [Second Coming]', 'OFFSET 1 LIMIT 1', { offset: 2 }],
  ['with over [20] lakes, the top seven', 'LIMIT 10', { limit: 7 }],
  ['the largest lakes in 1990', 'LIMIT 10', { limit: 10 }],
])('a ranking takes its size from “%s”', ([written, decoded, expected]) => {
  const { question, choices } = marked(written);
  expect(withRanks(parseQuery(`${TOP} ${decoded}`), question, choices)).toMatchObject(expected);
});

test('ordinals read back', () => {
  for (let place = 1; place < 125; place++) expect(readOrdinal(writeOrdinal(place))).toBe(`${place}`);
  expect([11, 22, 113].map(writeOrdinal)).toEqual(['11th', '22nd', '113th']);
  expect(['Twentieth', 'ninety ninth', 'twenty-tenth', 'party'].map(readOrdinal)).toEqual([
    '20',
    '99',
    undefined,
    undefined,
  ]);
});

test('only namesakes that fit about equally are offered', () => {
  const { question, choices } = marked('where is [Milan]');
  const offered = (...chances) => {
    const candidates = chances.map((chance, at) => ({ id: `Q${at + 1}`, score: Math.log(chance) }));
    const links = [{ ...choices[0].span, candidates }];
    const [offer] = namesakesOf(question, [{ ...choices[0], candidate: candidates[0] }], links);
    return offer?.entities.map(({ id }) => id);
  };
  expect(offered(0.5, 0.02, 0.4)).toEqual(['Q1', 'Q3']);
  expect(offered(0.9, 0.05)).toBeUndefined();
});
