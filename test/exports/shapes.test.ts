import { expect, onTestFinished, test } from 'vitest';
import { repairQuery } from '../../core/dataset/repair.ts';
import { decodeQuery } from '../../core/export/fairseq.ts';
import { parseQuery } from '../../core/query/parse.ts';
import { printQuery } from '../../core/query/print.ts';
import { COMPOSED_CASES } from '../starter/composed.ts';
import { visitorOf } from '../support/deployment.ts';
import { startProduct } from '../support/product.ts';
import { exportNow, fileOf, importRows, jsonOf, linesOf } from './support.ts';

test('every format holds every composed shape', async () => {
  const product = await startProduct();
  onTestFinished(() => product.close());
  const owner = visitorOf(product.url);
  const rows = COMPOSED_CASES.map(({ question, sparql }) => ({ question, query: sparql, split: 'train' }));
  await importRows(owner, 'composed', rows, { licence: 'CC0-1.0' });
  await exportNow(owner);

  const lines = async (path) => linesOf(await fileOf(owner, path));
  const decoded = async (path) => (await lines(path)).map((line) => printQuery(decodeQuery(line)));
  const records = (await lines('data/train.jsonl')).map((line) => JSON.parse(line));
  const queries = records.map(({ query }) => query);
  expect(queries.toSorted()).toEqual(rows.map(({ query }) => printQuery(repairQuery(query).query)).sort());

  const { questions: normalized } = await jsonOf(owner, 'normalized/train.json');
  const { questions: qald } = await jsonOf(owner, 'qald/train.json');
  expect(normalized.map(({ query_answer }) => query_answer[0].sparql_query)).toEqual(queries);
  expect(qald.map(({ query }) => printQuery(parseQuery(query.sparql)))).toEqual(queries);
  expect(await decoded('fairseq/train.sparql')).toEqual(queries);
  expect(await decoded('fairseq/train.template')).toEqual(records.map(({ template }) => template));
  expect(await fileOf(owner, 'conll/train.conll')).toMatch(/^sixteenth\tB-/m);
});
