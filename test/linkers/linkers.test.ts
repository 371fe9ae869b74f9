import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { CLIENTS, LINKER_NAMES } from '../../functions/linkers/clients.ts';
import { FAULTS } from '../support/faults.ts';
import { quiddity, scratchFolder, startProduct } from '../support/product.ts';
import { inCache } from '../wikidata/world.ts';
import { ITEMS, startServices } from './services.ts';

const [ELOI, TAMSIN, ADAMS] = ITEMS;
const NAMESAKE = { id: 'Q900110', names: ['Ines Talverro'], description: 'poet' };
const born = (name) => `Where was ${name} born?`;
const all = (value) => Object.fromEntries(LINKER_NAMES.map((name) => [name, value]));

let services, product;
beforeAll(async () => {
  services = await startServices([NAMESAKE]);
  const variables = {
    ...services.variables,
    ANSWER_CACHE: false,
    LINKER_DEADLINE_MS: 2500,
    WIKIDATA_REQUESTS_PER_MINUTE: 1e4,
    WIKIDATA_DEADLINE_SECONDS: 4,
  };
  product = await startProduct({ ...services.live, variables });
  await read(born('Ines Talverro'));
});
beforeEach(() => {
  services.script = {};
  services.requests.length = 0;
  inCache(product.state, 'DELETE FROM replies');
});
afterAll(() => Promise.all([product.close(), services.close()]));

const read = (question) => product.ask(question, { execute: false });
const linked = ({ slots }) => slots.map(({ value }) => value);
const degraded = async () => (await (await fetch(`${product.url}/api/health`)).json()).degraded;

test('where no linker finds anything, the built-in one’s result stands', async () => {
  expect(await read(born('Ines Talverro'))).toMatchObject({ slots: [{ value: NAMESAKE.id }], notes: [] });
  expect(await read(born('Tamsin Orlovar'))).toMatchObject({ status: 'unsure', unknown: ['Tamsin Orlovar'] });
});

test.each(LINKER_NAMES)('%s links names with accents, apostrophes and marks', async (name) => {
  for (const item of [ELOI, TAMSIN]) {
    services.script = { finds: { [name]: [[item.names[0], item]] } };
    const reply = await read(born(item.names[0]));
    expect(reply).toMatchObject({ slots: [{ value: item.id, label: item.names[0] }], notes: [] });
  }
});

test.each([1, 2])('Falcon’s entries are read in their older form %i', async (falconForm) => {
  services.script = { falconForm, finds: { falcon: [['Tamsin Orlovar', TAMSIN]] } };
  expect(linked(await read(born('Tamsin Orlovar')))).toEqual([TAMSIN.id]);
});

test('a merged item stands for its target', async () => {
  services.script = { finds: { opentapioca: [['Tamsin Orlovar', { id: 'Q900100' }]] } };
  expect(linked(await read(born('Tamsin Orlovar')))).toEqual([TAMSIN.id]);
});

test('all linkers’ titles are mapped in one request, and then from the cache', async () => {
  const found = [
    ['Tamsin Orlovar', TAMSIN],
    ['born', { id: 'Q900199', title: 'No such article' }],
  ];
  services.script = { finds: { ...all(found), aida: [['Where', ELOI]] } };
  for (let asked = 0; asked < 2; asked++)
    expect(linked(await read(born('Tamsin Orlovar')))).toEqual([TAMSIN.id]);
  expect(services.requests.filter(({ url }) => url.includes('titles='))).toHaveLength(1);
  expect(services.requests.filter(({ url }) => /sparql|secret/.test(url))).toEqual([]);
});

test('five votes do not make a look-alike of an unknown name', async () => {
  services.script = { finds: all([['John Quincy Adams', ADAMS]]) };
  expect(await read(born('John Quincy Adams'))).toMatchObject({
    status: 'unsure',
    unknown: ['John Quincy Adams'],
    sparql: null,
  });
});

test.each(FAULTS)('a linker that %s is named, and the others still count', async (_, cause, behaviour) => {
  services.script = { faults: all(behaviour) };
  const { notes, slots } = await read(born('Ines Talverro'));
  expect(slots[0].value).toBe(NAMESAKE.id);
  expect(notes).toEqual(
    LINKER_NAMES.map((name) => expect.stringMatching(`${CLIENTS[name].label} .*${cause}`)),
  );
  expect(notes.join()).not.toContain('secret');

  services.script = { faults: { aida: behaviour }, finds: all([['Tamsin Orlovar', TAMSIN]]) };
  expect(await read(born('Tamsin Orlovar'))).toMatchObject({
    slots: [{ value: TAMSIN.id }],
    notes: [expect.stringContaining('AIDA')],
  });
  services.script = {};
  expect((await read(born('Ines Talverro'))).notes).toEqual([]);
});

test.each([
  ['is slow', () => {}],
  ['answers 500', (response) => response.writeHead(500).end()],
  ['sends a page', (response) => response.end('<html>')],
  ['sends half its JSON', (response) => response.end('{"entities": {')],
  ['sends an error as a 200', (response) => response.end('{"error": {"code": "internal"}}')],
  ['leaves the titles out', (response) => response.end('{"entities": {}}')],
])('a mapping that %s is named, and not cached', async (_, behaviour) => {
  const finds = { spotlight: [['Tamsin Orlovar', TAMSIN]] };
  services.script = { finds, faults: { titles: behaviour } };
  expect(await read(born('Tamsin Orlovar'))).toMatchObject({
    status: 'unsure',
    notes: [expect.stringContaining('Wikidata’s API')],
  });
  services.script = { finds };
  // A slow request is shared with later questions until its own deadline.
  await expect
    .poll(async () => linked(await read(born('Tamsin Orlovar'))), { timeout: 15_000 })
    .toEqual([TAMSIN.id]);
});

test('a linker is left alone after three failures, or at once if it says when to return', async () => {
  const faults = {
    aida: (response) => response.writeHead(500).end(),
    tagme: (response) => response.writeHead(429, { 'retry-after': 60 }).end(),
  };
  services.script = { faults };
  for (let asked = 0; asked < 5; asked++) expect((await read(born('Ines Talverro'))).notes).toHaveLength(2);
  const calls = (name) => services.requests.filter(({ url }) => url === `/${name}`).length;
  expect(['aida', 'tagme', 'falcon'].map(calls)).toEqual([3, 1, 5]);
  expect(await degraded()).toContain('Linkers: AIDA answered with status 500.');
});

test('on a partial graph, linkers that give ids choose among its entities and add none', async () => {
  const { OPENTAPIOCA_URL } = services.variables;
  const local = await startProduct({
    variables: {
      OPENTAPIOCA_URL,
      LINKER_ORDER: 'opentapioca',
      LINKER_DEADLINE_MS: 20_000,
      ANSWER_CACHE: false,
    },
  });
  onTestFinished(local.close);
  for (const id of ['Q7186', 'Q37463']) {
    services.script = { finds: { opentapioca: [['Curie', { id }]] } };
    expect(linked(await local.ask(born('Curie')))).toEqual([id]);
  }
  services.script = { finds: { opentapioca: [['Tamsin Orlovar', TAMSIN]] } };
  expect((await local.ask(born('Tamsin Orlovar'))).unknown).toEqual(['Tamsin Orlovar']);
});

test('quiddity ask takes the linkers’ options', async () => {
  services.script = { finds: { falcon: [['Curie', { id: 'Q37463' }]] } };
  const options = [
    '--linker',
    `falcon=${services.url}/falcon`,
    '--linker-order',
    'falcon',
    '--linker-deadline',
    '20000',
  ];
  const ensemble = [
    '--ensemble',
    'priority',
    '--ensemble-size',
    'slots',
    '--no-tie-break',
    '--no-stop-filter',
  ];
  const { stdout } = await quiddity(
    'ask',
    born('Curie'),
    '--json',
    '--state',
    scratchFolder(),
    ...options,
    ...ensemble,
  );
  expect(linked(JSON.parse(stdout))).toEqual(['Q37463']);
});

test.each([
  [['--linker', 'wat=http://127.0.0.1:1'], 'one of aida'],
  [['--linker', 'spotlight=http://127.0.0.1:1'], 'needs --live'],
  [['--linker', 'falcon=http://127.0.0.1:1', '--linker-order', 'wat'], 'may name only'],
  [['--ensemble', 'voting'], 'needs --linker'],
])('%j is refused', async (options, cause) => {
  expect(await quiddity('ask', born('Curie'), ...options)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(cause),
  });
});
