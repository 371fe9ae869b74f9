/** The Worker as it is deployed: nothing fetches the property names for it, and its gates outlive a restart. */
import { setTimeout } from 'node:timers/promises';
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { scratchFolder, startProduct } from '../support/product.ts';
import { inCache, startWikidata } from './world.ts';

const QUESTION = 'Where was Gabriela Mistral born?';

let wikidata;
beforeAll(async () => void (wikidata = await startWikidata()));
afterAll(() => wikidata.close());
beforeEach(() => {
  wikidata.faultFor = undefined;
  wikidata.count();
});

async function deploy(variables = {}, state = scratchFolder(), port = 0) {
  const site = await startProduct({ ...wikidata.options, state, port, deployment: { variables } });
  onTestFinished(site.close);
  const ask = (q) => fetch(`${site.url}/api/ask?${new URLSearchParams({ q })}`);
  return { ...site, send: ask };
}

test('without a contact, Wikidata is not called', async () => {
  const site = await deploy({ CONTACT: '' });
  expect(await site.ask(QUESTION)).toMatchObject({
    status: 503,
    detail: expect.stringContaining('CONTACT'),
    sparql: expect.stringContaining('wd:Q80871'),
  });
  const { degraded } = await (await fetch(`${site.url}/api/health`)).json();
  expect(degraded).toContainEqual(expect.stringMatching(/^Graph.*CONTACT/));
  expect(wikidata.calls).toEqual([]);
});

test('the first question that runs fetches the property names, and loaded models take up new ones', async () => {
  const site = await deploy({ ANSWER_CACHE: false });
  await site.ask(QUESTION, { execute: false });
  expect(wikidata.count()).not.toHaveProperty('properties');
  await site.ask(QUESTION);
  await site.ask('Who wrote Emma?');
  expect(wikidata.count()).toMatchObject({ properties: 1 });
  inCache(
    site.state,
    `UPDATE properties SET names = '["cradle", "born"]', fetched = fetched + 1 WHERE id = 'P19'`,
  );
  expect(await site.ask(QUESTION)).toMatchObject({ columns: ['cradle'] });
});

test('Retry-After is passed on and honoured, even by a new process', async () => {
  const state = scratchFolder();
  const first = await deploy({}, state);
  wikidata.faultFor = () => (response) => response.writeHead(429, { 'retry-after': '600' }).end();
  await first.ask(QUESTION);
  await first.close();
  wikidata.count();
  const response = await (await deploy({}, state)).send(QUESTION);
  expect([response.status, await response.json()]).toMatchObject([
    503,
    { detail: expect.stringContaining('429') },
  ]);
  expect(Number(response.headers.get('retry-after'))).toBeGreaterThan(300);
  expect(wikidata.calls).toEqual([]);
});

test('a reply is kept for other isolates, unless Wikidata failed while it was made', async () => {
  const state = scratchFolder();
  const isCached = async (site) =>
    !(await site.send(QUESTION)).headers.get('server-timing').includes('encode');
  const first = await deploy({}, state);
  wikidata.faultFor = ({ service }) => service === 'api' && ((response) => response.writeHead(500).end());
  expect((await first.ask(QUESTION)).notes).toEqual([expect.stringContaining('500')]);
  wikidata.faultFor = undefined;
  expect([await isCached(first), await isCached(first)]).toEqual([false, true]);
  const reply = await first.ask(QUESTION);
  await first.close();
  const second = await deploy({}, state, Number(new URL(first.url).port));
  expect([await isCached(second), await second.ask(QUESTION)]).toEqual([true, reply]);
});

test('many questions at once stay within the budget', async () => {
  const site = await deploy({ WIKIDATA_REQUESTS_PER_MINUTE: 5 });
  wikidata.faultFor = () => (response, body) => setTimeout(50).then(() => response.end(body));
  const names = ['Abel', 'Bors', 'Cato', 'Dirk', 'Enno', 'Finn', 'Gero', 'Hugo'];
  const responses = await Promise.all(names.map((name) => site.send(`Where was ${name} Quuxington born?`)));
  expect(wikidata.calls.filter(({ service }) => service === 'api')).toHaveLength(5);
  const refused = responses.find(({ status }) => status === 503);
  expect(refused.headers.get('retry-after')).toMatch(/^\d+$/);
  expect(await refused.json()).toMatchObject({ detail: expect.stringContaining('share of requests') });
});
