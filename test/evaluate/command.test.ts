import { once } from 'node:events';
import { globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { writeWhole } from '../../cli/dataset/files.ts';
import { quiddity, startProduct } from '../support/product.ts';
import { runSql } from '../support/storage.ts';
import { hasBrowser, launchBrowser } from '../web/browser.ts';
import { seriousViolations, sidewaysScroll } from '../web/checks.ts';
import { fact, valuesOf, writeLines } from './support.ts';

const state = mkdtempSync(join(tmpdir(), 'quiddity-'));
afterAll(() => rmSync(state, { recursive: true }));

const run = (...args) => quiddity('evaluate', ...args, '--state', state);
async function evaluate(...args) {
  const { code, stdout, stderr } = await run(...args, '--json');
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout).sets[0];
}

const BORN = {
  id: 'born',
  question: 'Where was Gabriela Mistral born?',
  query: fact('Q80871'),
  split: 'valid',
};
const ROWS = [
  BORN,
  // These gold queries do not ask what their questions do, so any model fails them.
  { id: 'odd', question: 'In which year was Albert Einstein born?', query: fact('Q937'), split: 'valid' },
  { id: 'none', question: 'Who directed Jaws?', query: 'ASK { wd:Q80871 wdt:P19 wd:Q937 }', split: 'valid' },
  { id: 'broken', question: 'Why </script><img src=x>?', query: 'SELECT {', split: 'valid' },
];
const questions = writeLines(state, 'mine.jsonl', ROWS);

test('scores the product with its stages, names bad gold queries, and sends failures to review', async () => {
  const [saved, plot] = [join(state, 'saved.jsonl'), join(state, 'plot.svg')];
  const set = await evaluate(questions, '--answers', '--stages', '--review', '--save', saved, '--plot', plot);
  const { scores } = set.systems[0];
  expect(scores.exactMatch).toMatchObject({ value: 25, questions: 4 });
  expect(scores.answerMacroF1).toMatchObject({ value: 50, questions: 2 });
  expect(set.goldProblems).toMatchObject([
    { id: 'none', problem: 'empty' },
    { id: 'broken', problem: 'unusable' },
  ]);
  const stages = Object.fromEntries(set.stages.map(({ name, scores }) => [name, scores.exactMatch]));
  expect(stages).toMatchObject({
    'No gold, force filling': 25,
    'Linker: gold template and mentions': 50,
    'Filling: all gold': 50,
  });
  expect(set.linkers.at(-1)).toMatchObject({ name: 'oracle', scores: { entityMacroRecall: 50 } });
  expect(readFileSync(plot, 'utf8')).toMatch(/^<svg xmlns[^]*<\/svg>\n$/);
  expect(
    runSql(state, "SELECT source_id AS id, split, model_agrees AS agrees FROM cases WHERE source = 'mine'"),
  ).toEqual([
    { id: 'odd', split: 'valid', agrees: 0 },
    { id: 'none', split: 'valid', agrees: 0 },
  ]);

  // A run that was killed leaves half a line. The next one keeps what is whole, as this forged entry shows.
  const [journal] = globSync(join(state, 'evaluations/product-*'));
  const forged = JSON.stringify([ROWS[1].question, { sparql: [ROWS[1].query] }]);
  writeFileSync(journal, `${forged}\n["Where was`);
  const resumed = await evaluate(questions, '--product', '--predictions', saved);
  expect(resumed.systems.map((each) => each.scores.exactMatch.value)).toEqual([50, 25]);
  expect(resumed.systems[1].comparisons[0].differences.exactMatch.value).toBe(-25);
}, 180_000);

test('no output replaces an input', async () => {
  const predictions = writeLines(state, 'kept.jsonl', [{ id: 'born', sparql: BORN.query }]);
  const set = join(state, 'normalized', 'test.json');
  await writeWhole(set, JSON.stringify([BORN]));
  const before = [set, predictions].map((file) => readFileSync(file, 'utf8'));
  for (const args of [
    ['evaluate', `${questions},${set}`, '--html', set],
    ['evaluate', set, '--product', '--predictions', predictions, '--save', predictions],
    ['dataset', 'normalize', questions, '--exclude', set, '--out', state],
  ])
    expect(await quiddity(...args, '--state', state)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('would replace'),
    });
  expect([set, predictions].map((file) => readFileSync(file, 'utf8'))).toEqual(before);
});

test('test cases, and cases of no stated split, cannot be sent to review', async () => {
  for (const split of ['test', undefined]) {
    const file = writeLines(state, 'held.jsonl', [BORN, { ...ROWS[1], split }]);
    expect(await run(file, '--review')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('only validation cases'),
    });
  }
});

test('outside templates are filled, by our tagger or by outside tags', async () => {
  const file = writeLines(state, 'one.jsonl', [BORN]);
  const template = [
    'brack_close',
    'select distinct var_answer where brack_open placeholder_sbj_1 wdt_p19 var_answer brack_close',
  ];
  const templates = writeLines(state, 'templates.jsonl', [{ id: 'born', encoding: 'fairseq', template }]);
  const tags = writeLines(state, 'tags.jsonl', [
    { id: 'born', tokens: ['gabriela', 'mistral'], tags: ['B-obj_1', 'I-obj_1'] },
  ]);
  const systems = ['--predictions', templates, '--predictions', `${templates},${tags}`];
  const scoresOf = async (...args) =>
    (await evaluate(file, ...systems, ...args)).systems.map(({ scores }) => valuesOf(scores));
  expect(await scoresOf()).toMatchObject([
    { exactMatch: 100, templateMatch: 0, templateMatchTop5: 100, taggerMicroF1: 100 },
    { exactMatch: 100, taggerMicroF1: 0 },
  ]);
  // Only force filling mends the tagger's wrong slot.
  expect(await scoresOf('--filling', 'standard')).toMatchObject([{ exactMatch: 100 }, { exactMatch: 0 }]);
});

const entities = (...ids) => [
  { results: { bindings: ids.map((id) => ({ x: { value: `http://www.wikidata.org/entity/${id}` } })) } },
];
const qaldRow = (string, id, answer) => ({
  id,
  question: [{ language: 'en', string }],
  answers: entities(answer),
});

test('--url speaks GERBIL’s protocol, stops when a server keeps failing, and goes on from there', async () => {
  const texts = ['AT&T or C++?', 'Two?', 'Three?', 'Four?'];
  const file = writeLines(
    state,
    'qald.jsonl',
    texts.map((each, at) => qaldRow(each, at, 'Q1')),
  );
  const bodies = [];
  const replies = [entities('Q1'), 500, 500, entities('Q1', 'Q2'), entities(), 500];
  const server = createServer(async (request, response) => {
    bodies.push(await text(request));
    const answers = replies.shift();
    response.writeHead(answers === 500 ? 500 : 200).end(JSON.stringify({ questions: [{ answers }] }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  const url = `http://127.0.0.1:${server.address().port}/`;

  expect(await run(file, '--url', url)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Too many'),
  });
  const [{ attempted, scores }] = (await evaluate(file, '--url', url)).systems;
  expect(bodies).toEqual([0, 1, 2, 1, 2, 3].map((at) => `query=${texts[at]}&lang=en`));
  expect([attempted, scores.answerMacroF1.value, scores.qaldF1.value]).toEqual([3, 41.67, 63.64]);
});

test('--url scores our own GERBIL endpoint', async () => {
  const product = await startProduct();
  onTestFinished(product.close);
  const { systems } = await evaluate(
    writeLines(state, 'one.jsonl', [BORN]),
    '--url',
    `${product.url}/api/qald`,
  );
  expect(valuesOf(systems[0].scores)).toMatchObject({ exactMatch: 100, answerMacroF1: 100, qaldF1: 100 });
});

test.runIf(hasBrowser)('the report fetches nothing, keeps text as text, and filters its errors', async () => {
  const peer = writeLines(
    state,
    'peer.jsonl',
    ROWS.map(({ id }) => ({ id, sparql: fact('Q80871'), confidence: 1 })),
  );
  const report = join(state, 'report.html');
  const { stdout } = await run(questions, '--predictions', peer, '--html', report, '--full');
  expect(stdout).toMatch(/mine +peer +4 +25\.0 \(0\.0 to 75\.0\)[^]*counted as wrong: 1 \(broken\)/);

  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 375, height: 800 } });
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(report).href);
  const listed = () => page.locator('#list b').allTextContents();
  expect(await listed()).toEqual(ROWS.slice(1).map(({ question }) => question));
  expect([requests.length, await sidewaysScroll(page), await seriousViolations(page)]).toEqual([1, 0, []]);
  await page.getByLabel('First fault').selectOption('entities');
  expect(await page.locator('#list code').allTextContents()).toEqual([
    expect.stringContaining('wd:Q937 Albert Einstein'),
    expect.stringContaining('wd:Q80871 Gabriela Mistral'),
  ]);
  await page.getByLabel('Search').fill('jaws');
  expect(await listed()).toEqual([]);
});
