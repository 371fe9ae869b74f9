import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, existsSync, globSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { RELEASED_BUNDLE, ROOT } from '../../cli/paths.ts';
import { quiddity, scratchFolder } from '../support/product.ts';

const MISTRAL = { question: 'Where was Gabriela Mistral born?', query: 'SELECT ?x { wd:Q80871 wdt:P19 ?x }' };

function questionFile(folder, rows) {
  const file = join(folder, 'mine.jsonl');
  writeFileSync(file, `\ufeff${rows.map((row) => JSON.stringify(row)).join('\r\n')}\r\n`);
  return file;
}

test('ask needs no server', async () => {
  const { code, stdout } = await quiddity('ask', MISTRAL.question, '--state', scratchFolder());
  expect([code, stdout.split('\n')[0]]).toEqual([0, 'Vicuña']);
});

function serve(state) {
  const server = spawn(process.execPath, [
    join(ROOT, 'cli/main.ts'),
    'serve',
    '--port',
    '0',
    '--state',
    state,
  ]);
  onTestFinished(async () => void (server.kill() && (await once(server, 'exit'))));
  return server;
}

test('serve answers on loopback, and a second one names the port that is taken', async () => {
  const state = scratchFolder();
  const server = serve(state);
  const [url, port] = /http:\/\/127\.0\.0\.1:(\d+)/.exec(await once(server.stdout, 'data'));
  expect(JSON.parse((await quiddity('ask', MISTRAL.question, '--json', '--url', url)).stdout).text).toBe(
    'Vicuña',
  );
  expect(await quiddity('ask', ' ', '--url', url)).toMatchObject({
    code: 1,
    stderr: 'The question is empty.\n',
  });
  expect(await quiddity('serve', '--port', port, '--state', state)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`Port ${port} is in use`),
  });
});

test('a running server takes up an import at once, whatever it has cached', async () => {
  const state = scratchFolder();
  const server = serve(state);
  const [url] = /http:\/\/127\.0\.0\.1:\d+/.exec(await once(server.stdout, 'data'));
  const ask = async () => (await fetch(`${url}/api/ask?q=${MISTRAL.question}`)).json();
  expect(await ask()).toMatchObject({ graph: 'starter' });

  const [dump, startedAgain] = [join(state, 'dump.json'), once(server.stdout, 'data')];
  writeFileSync(dump, JSON.stringify({ type: 'item', id: 'Q1', labels: { en: { value: 'Universe' } } }));
  await quiddity('graph', 'import', dump, '--state', state);
  expect(`${await startedAgain}`).toContain(`${url}, answering from the imported graph`);
  expect(await ask()).toMatchObject({ graph: 'imported', status: 'unsure' });
});

test('normalize writes cases and reasons, and train refuses a lexicon that knows too little of them', async () => {
  const state = scratchFolder();
  const rows = ['train', 'valid'].map((split, at) => ({
    question: `Who is person ${at}?`,
    query: `ASK { wd:Q9999999${at} wdt:P1 ?x }`,
    split,
  }));
  const out = join(state, 'data');
  await quiddity(
    'dataset',
    'normalize',
    questionFile(state, [...rows, { question: 'Why?' }]),
    '--out',
    out,
    '--state',
    state,
  );
  const read = (path) => JSON.parse(readFileSync(join(out, path), 'utf8'));
  expect(read('normalized/valid.json').questions).toMatchObject([
    { natural_language_question: 'Who is person 1?', split: 'valid' },
  ]);
  expect(read('report.json').findings).toEqual([
    { source: 'mine', position: 'line 3', question: 'Why?', action: 'dropped', reason: 'no-query' },
  ]);
  expect(
    await quiddity('train', '--from', out, '--out', join(state, 'bundle'), '--state', state),
  ).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('knows only 0% of the entities'),
  });
});

test('a file that cannot be read is named, and nothing is written', async () => {
  const state = scratchFolder();
  const { code, stderr } = await quiddity(
    'dataset',
    'normalize',
    'missing.json',
    '--out',
    join(state, 'data'),
    '--state',
    state,
  );
  expect([code, stderr, existsSync(join(state, 'data'))]).toEqual([
    1,
    expect.stringMatching(/^Cannot read missing.json/),
    false,
  ]);
});

test('the released bundle is at most 35 MB, and a damaged one is refused', async () => {
  const sizes = globSync(join(RELEASED_BUNDLE, '*')).map((file) => statSync(file).size);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(35e6);
  const copy = scratchFolder();
  cpSync(RELEASED_BUNDLE, copy, { recursive: true });
  appendFileSync(join(copy, 'tagger.weights'), '!');
  expect(await quiddity('ask', 'Who?', '--models', copy, '--state', scratchFolder())).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('tagger.weights does not match its checksum'),
  });
});
