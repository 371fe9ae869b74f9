import fc from 'fast-check';
import { expect, it } from 'vitest';
import { questionListRows } from '../../core/dataset/question-list.ts';
import { readQuestionSet } from '../../core/dataset/read.ts';
import { awkwardText, check } from '../support/fast-check.ts';

const read = (name, text) => readQuestionSet(text, 'list', (lines) => questionListRows(lines, name));
const questionsIn = (name, text) => read(name, text).cases.map(({ question }) => question);

const QUESTIONS = ['Who wrote "Hamlet"?', 'Where is Paris, Texas?'];
const [FIRST, SECOND] = ['"Who wrote ""Hamlet""?"', '"Where is Paris, Texas?"'];

it.each([
  ['a.txt', `${QUESTIONS.join('\n')}\n`],
  ['a.txt', `My questions\r\n\r\n1. ${QUESTIONS[0]}\r\n\r\n2)  ${QUESTIONS[1]}  `],
  ['a.txt', `Questions\n# from Monday\n${QUESTIONS.join('\r')}`],
  ['a.csv', `${FIRST}\n${SECOND}`],
  ['a.csv', `question\n${QUESTIONS.join('\n')}`],
  ['a.csv', `question\n${FIRST}\n"Where is Paris,\nTexas?"`],
  ['a.csv', `${FIRST},,\n,,\n${SECOND},,`],
  ['a.csv', `id,question\n1,${FIRST}\n2,${SECOND}`],
  ['a.csv', `sep=;\nID; QUESTION ;\r\n;;\r\n1;${QUESTIONS[0]};\r\n2;${QUESTIONS[1]};\r\n`],
  ['a.csv', `Questions,,\n,,\nnote,Question,id\n"two\nlines",${FIRST},1\n,"Where is Paris,\nTexas?",2`],
  ['a.tsv', `My questions\n\nquestion\tid\n${QUESTIONS[0]}\t1\nquestion\tid\n${SECOND}\t2`],
])('reads %s: %j', (name, text) => expect(questionsIn(name, text)).toEqual(QUESTIONS));

it('reports a bad row by its line, and reads the others', () => {
  const { cases, findings } = read(
    'a.csv',
    `id,question\n1,"Who is it?\n2,${FIRST}\n3,Paris, Texas?\n4,${SECOND}`,
  );
  expect(cases.map(({ question }) => question)).toEqual(QUESTIONS);
  expect(findings).toMatchObject([
    { position: 'line 2', detail: 'a quote is not closed' },
    { position: 'line 4', detail: expect.stringContaining('more cells') },
  ]);
});

it('takes a query, an id and a split from their columns', () => {
  expect(read('a.csv', 'Split,SPARQL,question,id\nTest,ASK {},Is it?,q7').cases).toMatchObject([
    { question: 'Is it?', sparql: 'ASK {}', id: 'q7', split: 'test' },
  ]);
});

it.each([
  ['id,text\n1,Who?\n2,Where?', 'none is headed "question" (line 1: id | text)'],
  ['question,Question\nWho?,Wer?', 'columns 1 and 2 of line 1'],
  ['W\0h\0o\0', 'not UTF-8'],
])('names the cause for %j', (text, cause) => expect(() => read('a.csv', text)).toThrow(cause));

it('reads any quoted cell as it was written, but for its spacing', () =>
  check(
    fc.property(awkwardText, fc.constantFrom(',', ';', '\t'), (text, separator) => {
      const question = `Is ${text}?`;
      const csv = `id${separator}question\n1${separator}"${question.replaceAll('"', '""')}"`;
      expect(questionsIn('a.csv', csv)).toEqual([question.replace(/\s+/g, ' ')]);
    }),
  ));
