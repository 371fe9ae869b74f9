import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { uploadFiles } from '../../core/review/upload.ts';
import { visitorOf } from '../support/deployment.ts';
import { quiddity, scratchFolder, startProduct } from '../support/product.ts';
import { runSql, storedText } from '../support/storage.ts';
import { accept, detailOf, factOf, next } from './support.ts';

const jsonLines = (...rows) => rows.map((row) => JSON.stringify(row)).join('\n');

async function start(state = scratchFolder()) {
  const product = await startProduct({ state });
  onTestFinished(() => product.close());
  return { state, user: visitorOf(product.url) };
}

it('imports with and without a server, changes nothing the second time, and reports bad rows', async () => {
  const state = scratchFolder();
  const [set, list] = [join(state, 'set.jsonl'), join(state, 'list.csv')];
  writeFileSync(
    set,
    jsonLines(
      { question: 'Where was Gabriela Mistral born?', query: factOf(80871), split: 'train' },
      { question: 'Where is it?', query: 'SELECT {' },
      { question: 'Where did Albert Einstein die?', query: factOf(937, 'P20') },
      { question: 'What is out there?', query: 'SELECT ?x { SERVICE <http://127.0.0.1:9/> { ?x ?p ?o } }' },
    ),
  );
  writeFileSync(list, '\ufeffid;Question\r\n\r\n7;Who directed Jaws?\r\n8;WHO DIRECTED JAWS\r\n9;\r\n');
  const load = () =>
    quiddity('dataset', 'import', set, list, '--split', 'test', '--licence', 'CC-BY-4.0', '--state', state);

  const first = await load();
  expect(first).toMatchObject({ code: 0, stdout: expect.stringContaining('3 added, 1 already there') });
  for (const place of ['set, line 2', 'set, line 4', 'list, line 5']) expect(first.stderr).toContain(place);
  expect(
    runSql(state, "SELECT source, state, split, licence FROM cases WHERE source <> 'starter' ORDER BY 1, 3"),
  ).toEqual([
    { source: 'list', state: 'predicted', split: 'test', licence: 'CC-BY-4.0' },
    { source: 'set', state: 'imported', split: 'test', licence: 'CC-BY-4.0' },
    { source: 'set', state: 'imported', split: 'train', licence: 'CC-BY-4.0' },
  ]);

  const { user } = await start(state);
  const before = storedText(state);
  expect((await load()).stdout).toContain('0 added, 4 already there');
  expect(storedText(state)).toBe(before);
  const { version } = (await user.json('GET', '/api/health')).model;
  expect(await next(user, { source: 'list' })).toMatchObject([
    { origin: 'predicted', model: { version }, annotation: { template: expect.stringContaining('WHERE') } },
  ]);
  const imported = await next(user, { source: 'set' }, { count: 2 });
  expect(imported.map(({ annotation }) => annotation.slots[0].start).sort()).toEqual([10, 10]);
}, 120_000);

it('goes on after a lost connection, keeps reviewed work, and saves nothing if a file cannot be read', async () => {
  const { state, user } = await start();
  const rows = Array.from({ length: 230 }, (_, at) => ({
    question: `Where was number ${at} born?`,
    query: factOf(at + 1),
  }));
  const file = (name, text) => ({ name, bytes: new TextEncoder().encode(text) });
  const upload = (files, batches = Infinity) =>
    uploadFiles(files, {
      onProgress() {},
      async post(path, body) {
        if (path.endsWith('cases') && batches-- === 0) throw new Error('lost');
        return path.endsWith('predictions') ? { read: 0, next: null } : user.json('POST', path, body);
      },
    });
  const many = file('many.jsonl', jsonLines(...rows));

  await expect(upload([many, file('bad.json', 'Who?')])).rejects.toThrow('Cannot read bad.json');
  await expect(upload([many], 1)).rejects.toThrow('lost');
  const [task] = await next(user, { source: 'many' });
  await accept(user, task);
  expect(await upload([many])).toEqual({ added: 30, known: 200, unlicensed: 230, findings: [] });

  const asTest = jsonLines({ question: task.annotation.question, query: factOf(5, 'P20'), split: 'test' });
  expect(await upload([file('other.jsonl', asTest)])).toMatchObject({ added: 0, known: 1 });
  expect(await detailOf(user, task)).toMatchObject({ state: 'accepted', accepted: task.annotation });
  expect(runSql(state, 'SELECT split FROM cases WHERE id = ?', task.id)).toEqual([{ split: 'test' }]);
});
