import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { findMentions } from '../../core/dataset/mentions.ts';
import { parseQuery } from '../../core/query/parse.ts';
import { annotationOf } from '../../core/review/annotation.ts';
import { quiddity, scratchFolder, startProduct } from '../support/product.ts';
import { hasBrowser, launchBrowser } from '../web/browser.ts';
import { ask, region } from '../web/page.ts';

// No model would read these questions as asking for Chile's currency.
const QUERY = 'SELECT DISTINCT ?answer WHERE { wd:Q298 wdt:P38 ?answer }';
let product;
beforeAll(async () => void (product = await startProduct()));
afterAll(() => product.close());

async function call(path, body, method = body ? 'POST' : 'GET', url = product.url) {
  const response = await fetch(`${url}/api/${path}`, { method, body: body && JSON.stringify(body) });
  expect(response.ok).toBe(true);
  return response.status === 204 ? undefined : response.json();
}

async function correct(question, wording = question, url = product.url) {
  await call('feedback', { question, verdict: 'wrong' }, 'POST', url);
  const { cases } = await call(`curate/cases?q=${encodeURIComponent(question)}`, undefined, 'GET', url);
  const query = parseQuery(QUERY);
  const annotation = annotationOf(
    wording,
    query,
    findMentions(wording, query, () => ['Chile']),
  );
  const review = { key: crypto.randomUUID(), caseId: cases[0].id };
  await call('review/reviews', { ...review, verdict: 'accept', annotation }, 'POST', url);
  return review;
}

test('an accepted correction answers its question at once, however it is typed', async () => {
  expect(await product.ask('Who wroet the anthem of Chile?')).toMatchObject({ reviewed: false });
  await correct('Who wroet the anthem of Chile?', 'Who wrote the anthem of Chile?');
  for (const question of [
    'Who wrote the anthem of Chile?',
    '  who WROTE the  anthem of chile',
    'Who wroet the anthem of Chile?',
  ]) {
    const reply = await product.ask(question);
    expect(reply).toMatchObject({ status: 'answered', text: 'Chilean peso', reviewed: true, confidence: 1 });
    expect(reply.slots).toMatchObject([{ value: 'Q298', label: 'Chile', start: question.search(/chile/i) }]);
  }
  expect(await product.ask('Who wrote the anthem of Peru?')).toMatchObject({ reviewed: false });
});

test('what measures the models never gets the correction', async () => {
  const question = 'What is the capital of Chile?';
  await correct(question);
  const q = encodeURIComponent(question);
  expect(await call(`ask?q=${q}&execute=false`)).toMatchObject({ reviewed: true, status: 'parsed' });
  const unreviewed = [
    await product.ask(question, { reviewed: false }),
    await call(`ask?q=${q}&reviewed=false`),
    (await call(`review/readings?q=${q}`)).readings[0],
    await (await fetch(`${product.url}/api/qald`, { method: 'POST', body: `query=${q}&lang=en` })).json(),
    await call(`text2sparql?question=${q}&dataset=https://www.wikidata.org/`),
  ];
  for (const reply of unreviewed) expect(reply.sparql ?? JSON.stringify(reply)).toMatch(/wdt:P(?!38\b)/);
});

test('a correction stops answering when it is undone, reverted or withdrawn', async () => {
  const question = 'How high is Chile?';
  const isReviewed = async () => (await product.ask(question)).reviewed;
  const { key, caseId } = await correct(question);
  await call('review/undo', { key });
  expect(await isReviewed()).toBe(false);

  await correct(question);
  for (const withdrawn of [true, false]) {
    await call(`exports/cases/${caseId}`, { withdrawn }, 'PUT');
    expect(await isReviewed()).toBe(!withdrawn);
  }
  const { reviews } = await call(`curate/cases/${caseId}`);
  await call(`curate/reviews/${reviews.at(-1).id}/revert`, {});
  expect(await isReviewed()).toBe(false);
});

test(
  'with no server running, `ask` uses the correction and `evaluate` does not',
  { timeout: 180_000 },
  async () => {
    const [state, question] = [scratchFolder(), 'What is the capital of Chile?'];
    const own = await startProduct({ state });
    await correct(question, question, own.url).finally(own.close);
    expect((await quiddity('ask', question, '--state', state)).stdout).toMatch(
      /^Chilean peso[^]*\(reviewed,/,
    );
    const file = join(state, 'gold.jsonl');
    writeFileSync(file, JSON.stringify({ question, query: QUERY }));
    const { stdout } = await quiddity('evaluate', file, '--json', '--state', state);
    expect(JSON.parse(stdout).sets[0].systems[0].scores.exactMatch.value).toBe(0);
  },
);

test.runIf(hasBrowser)('the page marks a reviewed answer', async () => {
  await correct('How deep is Chile?');
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(product.url);
  await ask(page, 'How deep is Chile?');
  expect(await region(page, 'Answer').textContent()).toMatch(/Reviewed[^]*Chilean peso/);
  await page.getByText('Reviewers accepted this reading').waitFor();
});
