import { describe, expect, test } from 'vitest';
import { normalizedRow } from '../../core/dataset/formats/normalized.ts';
import { findMentions } from '../../core/dataset/mentions.ts';
import { normalizeCases } from '../../core/dataset/normalize.ts';
import { readQuestionSet } from '../../core/dataset/read.ts';
import { repairQuery } from '../../core/dataset/repair.ts';
import { parseQuery } from '../../core/query/parse.ts';
import { printQuery } from '../../core/query/print.ts';

const QUESTION = 'Where was Pablo Neruda born?';
const QUERY = 'SELECT DISTINCT ?answer WHERE { wd:Q34189 wdt:P19 ?answer }';
const SPELT = 'select distinct ?X { wd:Q34189 wdt:P19 ?X . }';

function normalize(content, namesOf = (id) => (id === 'Q34189' ? ['Pablo Neruda'] : [])) {
  const read = readQuestionSet(typeof content === 'string' ? content : JSON.stringify(content), 'set');
  const { cases, findings } = normalizeCases(read.cases, namesOf);
  const reasons = [...read.findings, ...findings].map(({ position, reason }) => `${position}: ${reason}`);
  return { rows: cases.map(normalizedRow), reasons };
}

const lcquad = (question, paraphrase = QUESTION, rest = {}) => ({
  uid: 1,
  question,
  paraphrased_question: paraphrase,
  sparql_wikidata: SPELT,
  ...rest,
});

describe('formats', () => {
  test.each([
    ['LC-QuAD 2.0', [lcquad(QUESTION, [])]],
    [
      'QALD',
      {
        questions: [
          {
            question: [
              { language: 'de', string: 'Wo?' },
              { language: 'en', string: QUESTION },
            ],
            query: { sparql: SPELT },
          },
        ],
      },
    ],
    ['SimpleQuestions', `Q34189\tP19\tQ1\t${QUESTION}\r\n\r\n`],
    [
      'SimpleQuestions from a spreadsheet',
      `subject;property;object;question\n"Q34189";"P19";"Q1";"${QUESTION}";note`,
    ],
    ['WikiWebQuestions', [{ id: 'a', utterance: QUESTION, sparql: SPELT }]],
    [
      'the normalized format',
      { questions: [{ natural_language_question: QUESTION, query_answer: [{ sparql_query: SPELT }] }] },
    ],
    ['one JSON line', JSON.stringify({ question: QUESTION, query: SPELT })],
  ])('reads %s', (_, content) => {
    const { rows } = normalize(content);
    expect(rows).toHaveLength(1);
    expect(rows[0].natural_language_question).toBe(QUESTION);
    expect(rows[0].query_answer).toEqual([
      {
        query_id: 0,
        sparql_query: QUERY,
        entities: [{ label: 'Pablo Neruda', entity: 'wd:Q34189' }],
        slots: [{ slot: '<sbj_1>', label: 'Pablo Neruda', start: 10, end: 22 }],
        sparql_template: 'SELECT DISTINCT ?answer WHERE { <sbj_1> wdt:P19 ?answer }',
      },
    ]);
  });

  test('R reverses a simple question', () => {
    expect(normalize('Q1\tR19\tQ2\twho was born there').rows[0].query_answer[0].sparql_query).toContain(
      '{ ?answer wdt:P19 wd:Q1 }',
    );
  });

  test('a bad row is reported by its position, and the others are kept', () => {
    const { rows, reasons } = normalize(
      `{"question": 3}\n\n{"question":\n${JSON.stringify({ question: QUESTION, query: SPELT })}`,
    );
    expect(rows).toHaveLength(1);
    expect(reasons).toEqual(['line 1: unreadable-row', 'line 3: unreadable-row']);
  });

  test.each([
    ['', /empty/],
    ['[{"question": "a"', /not valid JSON/],
    ['a,b\n1,2', /format is not LC-QuAD/],
    ['[1, 2]', /no row can be read/],
  ])('refuses %j', (content, cause) => expect(() => normalize(content)).toThrow(cause));

  test('normalizing its own output changes nothing, even with no lexicon', () => {
    const { rows } = normalize([lcquad('🚀 What is the birthplace of Neruda?')]);
    expect(normalize({ questions: rows }, () => []).rows).toEqual(rows);
  });

  test("LC-QuAD's generated question names the entities", () => {
    const row = lcquad(null, QUESTION, {
      template: 'E REF ?F',
      NNQT_question: 'What is <place of birth> of <Pablo_Neruda> ?',
    });
    expect(normalize([row], () => []).rows[0].query_answer[0].slots[0].label).toBe('Pablo Neruda');
  });
});

describe('cleaning', () => {
  test.each([
    ['no-question', 'n/a'],
    ['brackets-left', 'What is {birthplace} of Neruda?'],
    ['not-reworded', 'What is birthplace of Pablo Neruda?'],
    ['too-short', 'Parral, in Chile'],
    ['too-long', 'where '.repeat(31)],
    ['length-ratio', 'where '.repeat(25)],
  ])('drops an LC-QuAD text for %s', (reason, question) => {
    const row = lcquad(question, null, { NNQT_question: 'What is {birthplace} of {Pablo_Neruda} ?' });
    expect(normalize([row]).reasons[0]).toBe(`row 1: ${reason}`);
  });

  test('a repeated query and a short question are dropped only from LC-QuAD', () => {
    const questions = [QUESTION, 'In which town was Neruda born?', 'neruda birthplace'];
    expect(
      normalize(questions.map((question) => lcquad(null, question))).reasons.filter(
        (reason) => !reason.endsWith('no-question'),
      ),
    ).toEqual(['row 2: repeated-query', 'row 3: too-short']);
    const { rows } = normalize(questions.map((question) => ({ question, query: SPELT })));
    expect(rows).toHaveLength(3);
    expect(new Set(rows.map(({ split }) => split)).size).toBe(1);
  });

  test('one question with two queries is one case, and test wins over train', () => {
    const { rows, reasons } = normalize([
      { question: QUESTION, query: SPELT, split: 'train' },
      { question: QUESTION.toLowerCase(), query: QUERY },
      { question: QUESTION, query: SPELT.replace('P19', 'P20'), split: 'test' },
    ]);
    expect(reasons).toEqual(['row 2: duplicate', 'row 3: same-question']);
    expect(rows).toMatchObject([{ split: 'test', query_answer: [{ query_id: 0 }, { query_id: 1 }] }]);
  });

  test.each([
    ['stray-letter-in-number', 'ASK { wd:Q1 wdt:P1 ?o filter(?o = t1231) }', 'FILTER(?obj = 1231)'],
    [
      'year-as-text',
      "ASK { wd:Q1 wdt:P1 ?x filter(contains(YEAR(?x),'2009')) }",
      'FILTER(YEAR(?obj) = 2009)',
    ],
    ['unescaped-string', "ASK { wd:Q1 wdt:P1 ?x filter(contains(?x,'l'eau')) }", 'CONTAINS(?obj, "l\'eau")'],
    ['stranded-triple', 'select ?e { ?e wdt:P1 ?o } ?e wdt:P2 wd:Q3 ORDER BY ?o', '. ?answer wdt:P2 wd:Q3 }'],
    ['five-for-the-highest', 'select ?e { ?e wdt:P1 ?o } ORDER BY DESC(?o)LIMIT 5', 'LIMIT 1'],
    [
      'english-labels-only',
      "ASK { ?e rdfs:label ?l FILTER(CONTAINS(?l, 'a')) FILTER(lang(?l) = 'en') }",
      'LANG(?label) IN ("en", "mul")',
    ],
  ])('repairs %s', (reason, sparql, part) => {
    const { query, repairs } = repairQuery(sparql, true);
    expect(repairs).toEqual([reason]);
    expect(printQuery(query)).toContain(part);
  });

  test('a top five from another source stays', () => {
    expect(repairQuery('select ?e { ?e wdt:P1 ?o } ORDER BY ?o LIMIT 5').query.limit).toBe(5);
  });

  test('drops a query with a bad id', () => {
    expect(normalize([{ question: QUESTION, query: 'ASK { wd:Quercus wdt:P1 ?x }' }]).reasons).toEqual([
      'row 1: invalid-query',
    ]);
  });
});

describe('alignment', () => {
  test.each([
    ['When did Pablo Nerdua die?', 'Pablo Neruda', 'Pablo Nerdua'],
    ["What is Neruda's job?", 'Pablo Neruda', 'Neruda'],
    ['Who won the Literature Nobel Prize?', 'Nobel Prize in Literature', 'Literature Nobel Prize'],
    ['Who leads the UN now?', 'United Nations', 'UN'],
    ['Who sang in The Doors?', 'The Doors', 'The Doors'],
    ['Which time zone is Atlantic Time Zone?', 'Atlantic Time Zone', 'Atlantic Time Zone'],
    ['Who is her brother?', 'male', null],
    ['What is in the box?', 'IN', null],
  ])('%s', (question, name, label) => {
    expect(findMentions(question, parseQuery('ASK { wd:Q1 ?p ?o }'), () => [name])[0].label).toBe(label);
  });

  test('slots share no words, and values are found as people write them', () => {
    const query = parseQuery('ASK { wd:Q1 wdt:P1 wd:Q2 . wd:Q1 wdt:P2 ?x FILTER(?x > 1200000) }');
    const names = { Q1: ['England'], Q2: ['Bank of England'] };
    expect(
      findMentions('Has the Bank of England 1.2 million in England?', query, (id) => names[id]),
    ).toMatchObject([
      { label: 'England', start: 39 },
      { label: 'Bank of England' },
      { label: '1.2 million' },
    ]);
  });
});
