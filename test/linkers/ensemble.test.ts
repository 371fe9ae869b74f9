import fc from 'fast-check';
import { expect, test } from 'vitest';
import { locate } from '../../core/linking/annotation.ts';
import { combine, METHODS, SIZES } from '../../core/linking/ensemble.ts';
import { joinLinks } from '../../core/linking/join.ts';
import { titleOfDbpedia, titleOfTagme, titleOfYago } from '../../core/linking/titles.ts';
import { readQuestion } from '../../core/model/input.ts';
import { candidatesFor } from '../../core/model/link-features.ts';
import { check } from '../support/fast-check.ts';

const QUESTION = 'Does FC Barcelona have Juan Jose Ibarretxe as a chairperson?';
const [DOES, CLUB, PERSON, CHAIR] = ['Q302057', 'Q7156', 'Q351738', 'Q140686'];
const WORDS = {
  [DOES]: 'Does',
  [CLUB]: 'FC Barcelona',
  [PERSON]: 'Juan Jose Ibarretxe',
  [CHAIR]: 'chairperson',
};
const ballot = (...ids) => ids.map((id, at) => ({ ...locate(QUESTION, WORDS[id]), id, score: -at }));
// The thesis's example (3.3.3): AIDA, OpenTapioca, TAGME and DBpedia Spotlight.
const BALLOTS = [ballot(CLUB), ballot(PERSON), ballot(PERSON, CHAIR), ballot(DOES, CLUB, PERSON, CHAIR)];
const PLAIN = { method: 'voting', size: 'all', filterStopWords: false, tieBreak: true };
const ids = (ballots, options, slots = 2) =>
  combine(ballots, { ...PLAIN, ...options }, slots).map(({ id }) => id);

test('the thesis’s example, by precision priority', () => {
  expect(ids(BALLOTS, { method: 'priority' })).toEqual([CLUB, PERSON, CHAIR, DOES]);
  expect(ids(BALLOTS, { method: 'priority', size: 'slots' })).toEqual([CLUB, PERSON]);
});

test('the thesis’s example, by voting', () => {
  expect(combine(BALLOTS, PLAIN, 2).map(({ id, votes }) => [id, votes])).toEqual([
    [PERSON, 3],
    [CLUB, 2],
    [CHAIR, 2],
    [DOES, 1],
  ]);
  expect(ids(BALLOTS, { size: '3' })).toEqual([PERSON, CLUB, CHAIR]);
  expect(ids(BALLOTS, { size: 'slots' })).toEqual([PERSON, CLUB]);
  expect(ids(BALLOTS, { filterStopWords: true })).toEqual([PERSON, CLUB, CHAIR]);
});

test.each([
  ['Does', 0],
  ['the', 0],
  ['Having', 0],
  ['The Who', 1],
  ['US', 1],
  ['IT', 1],
  ['poet', 1],
])('the stop-word filter leaves of “%s” %i', (text, count) => {
  expect(ids([[{ text, start: 0, end: 1, id: 'Q1', score: 0 }]], { filterStopWords: true })).toHaveLength(
    count,
  );
});

test('a tie within one linker is broken by its scores, or kept whole', () => {
  const ballots = [ballot(CLUB), ballot(PERSON, CHAIR).reverse(), ballot(DOES)];
  expect(ids(ballots, { size: 'slots' })).toEqual([CLUB, PERSON]);
  expect(ids(ballots, { size: 'slots', tieBreak: false })).toEqual([CLUB, PERSON, CHAIR]);
});

test('a linker votes once for an entity, however often it finds it', () => {
  expect(ids([ballot(CLUB), ballot(PERSON, PERSON, PERSON)])).toEqual([CLUB, PERSON]);
});

test('any size gives the start of the whole ranking, with no entity twice', () => {
  const ballots = fc.array(fc.array(fc.constantFrom(...Object.keys(WORDS))).map((each) => ballot(...each)));
  const options = fc.record({
    method: fc.constantFrom(...METHODS),
    size: fc.constantFrom(...SIZES),
    tieBreak: fc.boolean(),
  });
  check(
    fc.property(ballots, options, fc.nat(4), (ballots, options, slots) => {
      const [kept, all] = [ids(ballots, options, slots), ids(ballots, { method: options.method })];
      expect(all.toSorted()).toEqual([...new Set(ballots.flat().map(({ id }) => id))].sort());
      expect(kept).toEqual(all.slice(0, kept.length));
      const size = Math.min(all.length, { all: Infinity, 3: 3, slots }[options.size]);
      expect(options.tieBreak ? kept.length : Math.min(kept.length, size)).toBe(size);
    }),
  );
});

test.each([
  [titleOfDbpedia, 'http://dbpedia.org/resource/Émile_Zola', 'Émile Zola'],
  [titleOfDbpedia, 'http://dbpedia.org/resource/%C3%89mile_Zola', 'Émile Zola'],
  [titleOfDbpedia, "http://dbpedia.org/resource/Bernardo_O'Higgins", "Bernardo O'Higgins"],
  [titleOfDbpedia, 'http://dbpedia.org/resource/C++', 'C++'],
  [titleOfDbpedia, 'http://dbpedia.org/resource/AC/DC', 'AC/DC'],
  [titleOfDbpedia, 'http://dbpedia.org/resource/Who_Framed_100%25%3F', 'Who Framed 100%?'],
  [titleOfDbpedia, 'http://dbpedia.org/resource/A%7CB', undefined],
  [titleOfDbpedia, 'http://de.dbpedia.org/resource/Paris', undefined],
  [titleOfYago, 'YAGO:Mercury_\\u0028planet\\u0029', 'Mercury (planet)'],
  [titleOfYago, 'YAGO:E\u0301mile_Zola', 'Émile Zola'],
  [titleOfTagme, 'AT&amp;T', 'AT&T'],
  [titleOfTagme, 'Barnes&noble O&#039;Higgins', "Barnes&noble O'Higgins"],
  [titleOfTagme, '', undefined],
])('%o reads %s', (read, given, title) => expect(read(given)).toBe(title));

test('words are found whatever the unit of the offset, and counted in code points', () => {
  expect(locate('😀 Paris or paris', 'Paris', 3)).toEqual({ text: 'Paris', start: 2, end: 7 });
  expect(locate('😀 Paris or paris', 'Paris', 14)).toEqual({ text: 'paris', start: 11, end: 16 });
  expect(locate('Paris', 'Rome')).toBeUndefined();
});

const named = (id, name) => ({ id, name, label: name, description: null, rank: 0 });
const linkOf = (first, last, mention, known) => ({
  first,
  last,
  unknown: Math.log(1 - known.reduce((sum, [, , share]) => sum + share, 0)),
  candidates: known.map(([id, name, share]) => ({
    ...candidatesFor(mention, [named(id, name)])[0],
    score: Math.log(share),
  })),
});
const pollOf = (text, words, names, builtInPlace = 0) => ({
  ballots: names.map(({ id }) => [{ ...locate(text, words), id, score: 1 }]),
  names,
  builtInPlace,
  ensemble: PLAIN,
});

test('the ensemble’s choice leads, the ranker’s stays, and the probabilities still sum to one', () => {
  const text = 'Who found Mercury';
  const links = [linkOf(2, 2, 'Mercury', [['Q925', 'mercury', 0.99]])];
  const shares = (poll) => {
    const [{ candidates, unknown }] = joinLinks(readQuestion(text), links, poll, 1);
    expect(candidates.reduce((sum, { score }) => sum + Math.exp(score), Math.exp(unknown))).toBeCloseTo(1);
    return candidates.toSorted((a, b) => b.score - a.score).map(({ id }) => id);
  };
  const planet = named('Q308', 'Mercury');
  expect(shares(pollOf(text, 'Mercury', [planet]))).toEqual(['Q925', 'Q308']);
  expect(shares(pollOf(text, 'Mercury', [planet], 1))).toEqual(['Q308', 'Q925']);
  expect(shares(pollOf(text, 'Mercury', [planet, planet]))).toEqual(['Q308', 'Q925']);
  expect(joinLinks(readQuestion(text), links, pollOf(text, 'Mercury', []), 1)).toEqual(links);
});

test.each(['John Quincy Adams', 'Adams'])('no vote on “%s” makes John Quincy Adams John Adams', (words) => {
  const text = 'Who is John Quincy Adams';
  const links = [
    linkOf(2, 4, 'John Quincy Adams', []),
    linkOf(4, 4, 'Adams', [['Q11806', 'John Adams', 0.1]]),
  ];
  const poll = pollOf(text, words, Array(5).fill(named('Q11806', 'John Adams')));
  expect(joinLinks(readQuestion(text), links, poll, 1)).toEqual(links);
});
