/** The thesis's models in miniature, from an export to a prediction file. */
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { writeWhole } from '../../cli/dataset/files.ts';
import { ROOT } from '../../cli/paths.ts';
import { decodeQuery } from '../../core/export/fairseq.ts';
import { CASE_FILES } from '../../core/export/formats.ts';
import { bioTags } from '../../core/model/spans.ts';
import { printQuery } from '../../core/query/print.ts';
import { tokenTexts } from '../../core/text/tokens.ts';
import { makeEncoder } from '../support/encoder.ts';
import { quiddity } from '../support/product.ts';

const { QUIDDITY_PYTHON: python, QUIDDITY_FLAIR_PYTHON: flair } = process.env;
if (!python || !flair)
  console.warn('Skipping some baselines: they need QUIDDITY_PYTHON and QUIDDITY_FLAIR_PYTHON.');

const SLOW = { timeout: 300_000 };
const NAMES = ['Ada Lovelace', 'Émile Zola', 'Marie Curie', 'Plato', 'Alan Turing', 'Gabriela Mistral'];
const FORMS = [
  ['Where was NAME born?', 'SELECT ?answer WHERE { <sbj_1> wdt:P19 ?answer }'],
  ["Who is NAME's father?", 'SELECT ?answer WHERE { <sbj_1> wdt:P22 ?answer }'],
  ['Did NAME have a child?', 'ASK WHERE { <sbj_1> wdt:P40 ?obj }'],
];
const rowsAfter = (opening) =>
  NAMES.flatMap((name, at) =>
    FORMS.map(([text, template]) => {
      const [before, after] = (opening + text).split('NAME').map(tokenTexts);
      const tokens = [...before, ...tokenTexts(name), ...after];
      const span = { first: before.length, last: tokens.length - after.length - 1 };
      const sparql = template.replace('<sbj_1>', `wd:Q${at + 1}`);
      return { tokens, tags: bioTags(tokens.length, [['<sbj_1>', span]]), template, sparql };
    }),
  );

const state = mkdtempSync(join(tmpdir(), 'quiddity-'));
const at = (...names) => join(state, ...names);
const train = (model, out, ...rest) => [
  ...['baseline', 'train', model, '--from', at('export'), '--out', at(out), '--state', state],
  ...rest,
];

async function run(...args) {
  const result = await quiddity(...args);
  expect(result.code, result.stdout + result.stderr).toBe(0);
  return result;
}

async function predicted(name) {
  await run('baseline', 'predict', at(name), at('asked.jsonl'), '--out', at(`${name}.jsonl`));
  return readFileSync(at(`${name}.jsonl`), 'utf8')
    .trim()
    .split('\n')
    .map(JSON.parse);
}

const ASKED = [
  { question: 'So, where was Emile Zola born?', query: 'SELECT ?x { wd:Q2 wdt:P19 ?x }' },
  { question: 'DID PLATO HAVE A CHILD', query: 'ASK { wd:Q4 wdt:P40 ?x }' },
  { question: '東京?', query: 'no query' },
];

beforeAll(async () => {
  vi.stubEnv('OMP_NUM_THREADS', '1');
  const rows = { train: ['', 'So ', 'Tell me: '].flatMap(rowsAfter), valid: rowsAfter('So, '), test: [] };
  for (const { path, split, entry } of CASE_FILES.filter(({ path }) => /^(conll|fairseq)/.test(path)))
    await writeWhole(at('export', path), rows[split].map(entry).join(''));
  writeFileSync(at('asked.jsonl'), ASKED.map((row) => JSON.stringify(row)).join('\n'));
});
afterAll(() => rmSync(state, { recursive: true }));

test.runIf(python)('a second run into one folder is refused', SLOW, async () => {
  const args = train('template', 'busy', '--epochs', '100000');
  const child = spawn(process.execPath, [join(ROOT, 'cli/main.ts'), ...args]);
  await once(child.stderr, 'data');
  const second = await quiddity(...args).finally(() => child.kill());
  await once(child, 'close');
  expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining('Another command is training') });
});

test.runIf(python)('ConvS2S learns templates, and a resumed run equals an unbroken one', SLOW, async () => {
  await run(...train('template', 'whole', '--epochs', '40'));
  const args = train('template', 'resumed', '--epochs', '40');
  const child = spawn(process.execPath, [join(ROOT, 'cli/main.ts'), ...args]);
  child.stderr.on('data', (text) => `${text}`.includes('Epoch 3 ') && child.kill());
  await once(child, 'close');
  expect((await run(...args)).stderr).toMatch(/Resuming at step [1-9]/);
  expect(readFileSync(at('resumed/weights.pt')).equals(readFileSync(at('whole/weights.pt')))).toBe(true);

  const lines = await predicted('resumed');
  expect(lines.map(({ question }) => question)).toEqual(ASKED.map(({ question }) => question));
  expect(lines.slice(0, 2).map(({ template }) => printQuery(decodeQuery(template[0])))).toEqual([
    'SELECT ?answer WHERE { <sbj_1> wdt:P19 ?answer }',
    'ASK WHERE { <sbj_1> wdt:P40 ?obj }',
  ]);
  expect(lines.map(({ template }) => new Set(template).size)).toEqual([5, 5, 5]);
  // The beam goes a word at a time, and the gold line is scored in one pass.
  for (const { gold, logProbabilities } of lines.slice(0, 2))
    expect(logProbabilities[0]).toBeCloseTo(gold.logProbability, 4);
  expect(lines.map(({ gold }) => gold?.tokens)).toEqual([9, 8, undefined]);
});

test.runIf(python)('ConvS2S writes whole queries', SLOW, async () => {
  await run(...train('query', 'query', '--epochs', '40'));
  const [{ sparql }] = await predicted('query');
  expect(sparql.map((line) => line.replace(/wd_q\d+/, 'wd_q'))).toContain(
    'select var_answer where brack_open wd_q wdt_p19 var_answer brack_close',
  );
});

const SAME_WHEN_PADDED = `
import torch
from dataclasses import replace
from thesis.beam import search
from thesis.convs2s import ConvS2S
from thesis.presets import PRESETS
from thesis.vocabulary import END, padded
torch.manual_seed(0)
narrow = tuple((width // 64, kernel) for width, kernel in PRESETS["thesis"].layers)
for preset in PRESETS["small"], replace(PRESETS["thesis"], layers=narrow):
    model = ConvS2S(20, 80, preset).eval()
    sources = [torch.randint(3, 20, (length,)) for length in (7, 1, 4)]
    for source, found in zip(sources, search(model, padded(sources), 6, 6)):
        for words, score in found:
            print(len(words), model(source[None], torch.tensor([[*words, END]])).item() - score)`;

test.runIf(python)('a hypothesis scores in a padded beam what it scores alone', SLOW, async () => {
  const cwd = join(ROOT, 'models/train');
  const { stdout } = await promisify(execFile)(python, ['-c', SAME_WHEN_PADDED], { cwd });
  const rows = stdout.trim().split('\n');
  expect(rows.map((row) => row.split(' ').map(Number))).toEqual(Array(30).fill([6, expect.closeTo(0, 3)]));
});

test.runIf(flair)("Flair's tagger learns the slots' words", SLOW, async () => {
  makeEncoder(flair, at('encoder'));
  await run(...train('tagger', 'tagger', '--encoder', at('encoder'), '--epochs', '100'));
  expect(await predicted('tagger')).toMatchObject([
    {
      tokens: ['so', 'where', 'was', 'emile', 'zola', 'born'],
      tags: ['O', 'O', 'O', 'B-sbj_1', 'I-sbj_1', 'O'],
    },
    { tags: ['O', 'B-sbj_1', 'O', 'O', 'O'] },
    { tokens: [], tags: [] },
  ]);
});

test(
  'a folder in use, data that is no export and a model that is not trained are refused',
  SLOW,
  async () => {
    mkdirSync(at('used'));
    writeFileSync(at('used/train.source'), 'mine');
    for (const [args, message] of [
      [train('query', 'used'), /is not empty/],
      [train('query', 'new', '--from', at('used')), /Cannot read .*train\.en/],
      [train('query', 'new', '--encoder', 'bert'), /is for the tagger/],
      [['baseline', 'predict', at('used'), at('asked.jsonl'), '--out', at('new')], /holds no model/],
    ])
      expect(await quiddity(...args)).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
    expect(readFileSync(at('used/train.source'), 'utf8')).toBe('mine');
    expect(existsSync(at('new'))).toBe(false);
  },
);
