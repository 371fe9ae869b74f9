/** Each parser either reads damaged input or refuses it with an InputError, and what it read can be used. */
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { readRequest } from '../../cli/gpu/request.ts';
import { readDump } from '../../cli/graph/read-dump.ts';
import { describeQuery } from '../../core/answer/describe.ts';
import { normalizedRow } from '../../core/dataset/formats/normalized.ts';
import { normalizeCases } from '../../core/dataset/normalize.ts';
import { lexiconEntry } from '../../core/dump/lexicon-entry.ts';
import { entityTriples } from '../../core/dump/rdf.ts';
import { InputError } from '../../core/errors.ts';
import { decodeQuery, encodeQuery } from '../../core/export/fairseq.ts';
import { rangeOf } from '../../core/export/range.ts';
import { titleOfDbpedia, titleOfTagme, titleOfYago } from '../../core/linking/titles.ts';
import { valuesAt } from '../../core/metrics/bootstrap.ts';
import { itemOf, withGold } from '../../core/metrics/item.ts';
import { talliesOf } from '../../core/metrics/measures.ts';
import { readPredictions } from '../../core/metrics/prediction-file.ts';
import { trialOf } from '../../core/metrics/trial.ts';
import { looseKey, strictKey } from '../../core/query/key.ts';
import { parseQuery } from '../../core/query/parse.ts';
import { printQuery } from '../../core/query/print.ts';
import { deriveTemplate } from '../../core/query/template.ts';
import { readUpload } from '../../core/review/upload.ts';
import { readDate, readNumber } from '../../core/text/numbers.ts';
import { readPeriod } from '../../core/text/periods.ts';
import { Store } from 'oxigraph';
import { amount, date, dumpOf, entity, link, snak, statement } from '../graph/fixtures.ts';
import { damagedJson, damagedText, fuzz, TIMEOUT } from './mutations.ts';
import { QUERIES, QUERY_WORDS } from './samples.ts';

vi.setConfig({ testTimeout: TIMEOUT });

/** `use` must not fail at all. */
const survives = (inputs, read, use, runs) =>
  fuzz(
    fc.asyncProperty(inputs, async (input) => {
      let result;
      try {
        result = await read(input);
      } catch (error) {
        if (error instanceof InputError) return;
        throw error;
      }
      use(result);
    }),
    runs,
  );

function useQuery(query) {
  expect(strictKey(parseQuery(printQuery(query)))).toBe(strictKey(query));
  looseKey(query);
  deriveTemplate(query);
  describeQuery(query, new Map());
}

test('queries', () => survives(damagedText(QUERIES, QUERY_WORDS), parseQuery, useQuery, 400));

test('queries as fairseq words', () => {
  const lines = QUERIES.map((sparql) => encodeQuery(printQuery(parseQuery(sparql))));
  return survives(
    damagedText(lines, ['_x110000_', '_xd800_', ' var_ ', ' iri_ ']),
    decodeQuery,
    useQuery,
    200,
  );
});

const [FACT, FILTERED] = QUERIES;
const question = 'Where was Ada born?';
const DOCUMENTS = [
  [{ uid: 1, question, paraphrased_question: [], NNQT_question: '<born> of <Ada>', sparql_wikidata: FACT }],
  { questions: [{ id: 1, question: [{ language: 'en', string: question }], query: { sparql: FILTERED } }] },
  [{ id: 'a', utterance: question, sparql: FACT, split: 'dev', source: 'mine', licence: 'CC0-1.0' }],
  {
    train: [1],
    questions: [
      {
        question_id: 1,
        natural_language_question: question,
        query_answer: [
          {
            sparql_query: FACT,
            entities: [{ label: 'Ada', entity: 'wd:Q1' }],
            slots: [{ slot: '<sbj_1>', label: 'Ada', start: 10, end: 13 }],
          },
          { sparql_query: FILTERED },
        ],
      },
    ],
  },
];
const TABLES = [
  `Title\n\nid;question;query\n1;"${question}";"${FACT}"\n2;Who?;\n`,
  `Q1\tP19\tQ2\t${question}\nQ3,R19,Q4,"Who was ""born"" there?"\n`,
  `1. ${question}\n2. Who?\n`,
  `${JSON.stringify({ question, query: FACT })}\n`.repeat(2),
];

const upload = (name) => (text) => readUpload({ name, bytes: Buffer.from(text) });
const useCases = ({ cases }) => normalizeCases(cases, () => ['Ada']).cases.forEach(normalizedRow);

test('question sets in JSON', () =>
  survives(
    damagedJson(DOCUMENTS).map((json) => JSON.stringify(json)),
    upload('set.json'),
    useCases,
    300,
  ));

test('question lists and tables', () => survives(damagedText(TABLES), upload('set.csv'), useCases, 300));

test('prediction files', () => {
  const items = upload('set.json')(JSON.stringify(DOCUMENTS[2])).cases.map((raw) =>
    withGold(itemOf(raw), () => ['Ada']),
  );
  const lines = [
    { id: 'a', sparql: [FACT, FILTERED], logProbabilities: [-1, -2], confidence: 0.5, unsure: false },
    { question, template: encodeQuery(FACT), encoding: 'fairseq', gold: { logProbability: -3, tokens: 9 } },
    { question, tokens: ['where', 'was', 'ada'], tags: ['O', 'O', 'B-sbj_1'], entities: ['Q1'] },
    { uid: 'a', slots: [{ slot: '<sbj_1>', start: 10, end: 13, value: 'Q1' }], answers: ['Q2', 3] },
  ];
  const use = ({ predictions }) => {
    const scores = valuesAt(talliesOf(items.map((item) => trialOf(item, predictions.get(item)))), [0]);
    expect(Object.values(scores).filter((score) => score < 0)).toEqual([]);
  };
  return survives(damagedJson(lines), (line) => readPredictions(`${JSON.stringify(line)}`, items), use, 300);
});

const ENTITY = {
  ...entity(
    'Q1',
    'Ada',
    statement(snak('P19', link('Q2')), 'preferred', snak('P580', date('+1815-12-10', 11))),
    statement(snak('P2048', amount('+1.65', 'Q11573'))),
    statement(snak('P856', { type: 'string', value: 'https://example.org/a' }, 'url')),
    statement(snak('P18', { type: 'string', value: 'A b.jpg' }, 'commonsMedia')),
    statement(snak('P1559', { type: 'monolingualtext', value: { text: 'Ada', language: 'en' } })),
    statement(snak('P625', { type: 'globecoordinate', value: { latitude: 1, longitude: 2, globe: 'x:y' } })),
    statement(snak('P40', 'somevalue')),
  ),
  aliases: { en: [{ value: 'A' }] },
};

const dump = (bytes) =>
  Array.fromAsync(
    readDump(
      (async function* () {
        yield Buffer.from(bytes);
      })(),
    ),
  );
const store = new Store();
function useEntities(entities) {
  entities.forEach(lexiconEntry);
  const triples = entities.flatMap(entityTriples);
  expect(triples.filter((line) => !/^[^\n\r]+ \.\n$/.test(line))).toEqual([]);
  store.load(triples.join(''), { format: 'application/n-triples', lenient: true });
}

test('dumps with odd entities', () => survives(damagedJson([ENTITY]).map(dumpOf), dump, useEntities, 400));

test('dumps with damaged text or compression', async () => {
  await survives(damagedText([dumpOf(ENTITY), JSON.stringify(ENTITY, null, 1)]), dump, useEntities, 200);
  const packed = damagedText([gzipSync(dumpOf(ENTITY)).toString('latin1')]);
  await survives(packed, (text) => dump(Buffer.from(text, 'latin1')), useEntities, 50);
});

test('requests to the GPU server', () => {
  const names = ['pieces', 'cases', 'owners'];
  const model = {
    role: 'encoder',
    inputs: names.map((name) => ({ name, datatype: 'INT32', shape: [-1, -1] })),
    outputs: [{ name: 'states' }],
  };
  const inputs = names.map((name) => ({ name, datatype: 'INT32', shape: [1, 2], data: [0, 1] }));
  const read = (body) => readRequest(Buffer.from(JSON.stringify(body)), undefined, model);
  const use = ({ inputs: { owners } }) => expect(owners.data).toHaveLength(owners.dims[0] * owners.dims[1]);
  return survives(damagedJson([{ inputs, outputs: model.outputs }]), read, use, 200);
});

test('ranges, numbers, dates and titles', async () => {
  const isWithin = (range) => expect((range?.offset ?? 0) + (range?.length ?? 0)).toBeLessThanOrEqual(100);
  await survives(
    damagedText(['bytes=10-20', 'bytes=-5'], ['9']),
    (text) => rangeOf(text, 100),
    isWithin,
    200,
  );
  const samples = [
    '1,234.5 million',
    '3 March 1999',
    '19th century',
    '1970s',
    'YAGO:A\\u0020b',
    'http://dbpedia.org/resource/A%C3%A9',
  ];
  const readAll = (text) =>
    [readNumber, readDate, readPeriod, titleOfDbpedia, titleOfTagme, titleOfYago].map((read) => read(text));
  const use = ([number, day, period]) =>
    expect(`${number} ${day} ${period?.from} ${period?.to}`).not.toMatch(/NaN|Infinity/);
  await survives(damagedText(samples), readAll, use, 300);
});
