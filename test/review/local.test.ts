import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { number, text } from '../../core/query/tree.ts';
import { bioRow, faultsOf, mentionsOf } from '../../core/review/annotation.ts';
import STARTER_CASES from '../../data/starter-cases.json' with { type: 'json' };
import { visitorOf } from '../support/deployment.ts';
import { startProduct } from '../support/product.ts';
import { accept, addCases, annotated, detailOf, factOf, next } from './support.ts';

let product, user;

beforeAll(async () => {
  product = await startProduct();
  user = visitorOf(product.url);
});
afterAll(() => product.close());

const previewOf = (annotation) => user.json('POST', '/api/review/preview', { annotation });
const previewOfQuery = (sparql) => previewOf(annotated('Which?', sparql));
const casesWith = async (question) =>
  (await user.json('GET', `/api/curate/cases?q=${encodeURIComponent(question)}`)).cases;

it('starts with guesses that are valid and can be previewed', async () => {
  const { cases } = await user.json('GET', '/api/curate/cases?state=predicted');
  expect(cases.map(({ question }) => question)).toEqual(STARTER_CASES.map(({ question }) => question));
  const statuses = [];
  for (const each of cases) {
    const { start } = await detailOf(user, each);
    expect(faultsOf(start)).toEqual([]);
    statuses.push((await previewOf(start)).answer.status);
  }
  expect(statuses.filter((status) => status === 'answered').length).toBeGreaterThan(38);
});

describe('a review', () => {
  it.each([
    ['🚀 Who founded SpaceX?', 14, 20, 'SpaceX', 'O O O B-sbj_1 O'],
    ['Where was E\u0301mile Zola born?', 10, 21, 'E\u0301mile Zola', 'O O B-sbj_1 I-sbj_1 O O'],
    ['Who is in AC/DC?', 10, 15, 'AC/DC', 'O O O B-sbj_1 I-sbj_1 I-sbj_1 O'],
    ["Where was O'Higgins born?", 10, 19, "O'Higgins", 'O O B-sbj_1 I-sbj_1 I-sbj_1 O O'],
    ['Is C# over -1.5?', 3, 5, 'C#', 'O B-sbj_1 O O O'],
  ])('alone accepts "%s", with its spans', async (question, start, end, label, tags) => {
    const [task] = await next(user, await addCases(user, 1));
    await accept(user, task, annotated(question, factOf(1), [{ slot: '<sbj_1>', start, end }]));
    const { state, accepted } = await detailOf(user, task);
    expect([state, mentionsOf(accepted)[0].label, bioRow(accepted).join(' ')]).toEqual([
      'accepted',
      label,
      tags,
    ]);
    expect((await casesWith(question.toUpperCase())).map(({ id }) => id)).toContain(task.id);
  });

  it('is refused with the cause when it is faulty, and the case stays', async () => {
    const [task] = await next(user, await addCases(user, 1));
    const [slot] = task.annotation.slots;
    for (const [change, cause] of [
      [{ template: 'SELECT {' }, 'not valid SPARQL'],
      [{ template: 'DELETE WHERE { <sbj_1> ?p ?o }' }, 'SELECT and ASK'],
      [{ template: `ASK { <sbj_1> ?p ?o FILTER(${'1 + '.repeat(50)}1) }` }, 'nests deeper'],
      [{ slots: [] }, '<sbj_1> has no value'],
      [{ slots: [slot, slot] }, 'more than one value'],
      [{ slots: [{ ...slot, end: 900 }] }, 'whole words'],
      [{ slots: [{ ...slot, value: { kind: 'iri', name: 'wd:Q1 } #' } }] }, 'a Wikidata id'],
      [{ slots: [{ ...slot, start: 'ten' }] }, 'annotation.slots.0.start'],
      [{ question: 'x'.repeat(501) }, 'over 500'],
      [{ question: 'x'.repeat(40_000) }, '413'],
    ])
      await expect(accept(user, task, { ...task.annotation, ...change })).rejects.toThrow(cause);
    expect(await detailOf(user, task)).toMatchObject({ state: 'imported', reviews: [] });
  });
});

describe('a preview', () => {
  it('gives the answer, the reading and the picture', async () => {
    expect(await previewOfQuery(factOf(80871))).toMatchObject({
      reading: 'place of birth of Gabriela Mistral',
      answer: { status: 'answered', text: 'Vicuña' },
      diagram: { nodes: [{ label: 'Gabriela Mistral', slot: '<sbj_1>' }, { kind: 'answer' }] },
      labels: { P19: { label: 'place of birth' } },
    });
  });

  it.each([
    ['SELECT ?x { SERVICE <http://127.0.0.1:9/> { ?x ?p ?o } }', 'SERVICE'],
    ['ASK { FILTER EXISTS { SERVICE <http://127.0.0.1:9/> { ?x ?p ?o } } }', 'SERVICE'],
    ['SELECT ?x FROM <http://127.0.0.1:9/> { ?x ?p ?o }', 'FROM'],
    ['CLEAR ALL', 'SELECT and ASK'],
  ])('refuses %s', async (template, cause) => {
    await expect(previewOf({ question: 'Which?', template, slots: [] })).rejects.toThrow(
      new RegExp(`400.*${cause}`),
    );
  });

  it('keeps a value as a value', async () => {
    const template = 'SELECT ?answer { ?answer wdt:P246 <str_value> }';
    const withValue = (value) =>
      previewOf({ question: '?', template, slots: [{ slot: '<str_value>', start: null, end: null, value }] });
    expect((await withValue(text('Au'))).answer.text).toBe('gold');
    expect((await withValue(text('" } UNION { ?answer ?p "Au'))).answer.status).toBe('empty');
    for (const value of [
      number('1'),
      { ...text('Au'), language: 'en } #' },
      { ...text('Au'), datatype: 'x }' },
    ])
      await expect(withValue(value)).rejects.toThrow('needs a text');
  });

  it.each(['SELECT ?s { ?s ?p ?o }', 'SELECT ?s (COUNT(?o) AS ?n) { ?s ?p ?o } GROUP BY ?s'])(
    'cuts %s',
    async (sparql) => {
      const { answer } = await previewOfQuery(sparql);
      expect([answer.rows.length, answer.truncated]).toEqual([100, true]);
    },
  );

  it('is stopped when heavy, and holds up neither a question nor another preview', async () => {
    await product.ask('Where was Gabriela Mistral born?');
    let isOver = false;
    const heavy = previewOfQuery('SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }').finally(
      () => (isOver = true),
    );
    await user.json('GET', '/api/review/sources');
    const [light, asked] = await Promise.all([
      previewOfQuery(factOf(80871)),
      product.ask('Where was Gabriela Mistral born?'),
    ]);
    expect([light.answer.text, asked.graph, isOver]).toEqual(['Vicuña', 'starter', false]);
    expect(await heavy).toMatchObject({ answer: null, failure: expect.stringContaining('took too long') });
  });
});

describe('search', () => {
  const idsFor = async (q, type = 'item') =>
    (await user.json('GET', `/api/review/search?${new URLSearchParams({ q, type })}`)).map(({ id }) => id);

  it.each([
    ['gabriela mis', 'Q80871'],
    ['Mistr', 'Q80871'],
    ['united sta', 'Q30'],
    ['USA', 'Q30'],
    ['the beat', 'Q1299'],
    ['Pari', 'Q90'],
    ['vicuna', 'Q201007'],
    ['Albert Einstien', 'Q937'],
    ['q42', 'Q42'],
    ['https://www.wikidata.org/wiki/Q937#P19', 'Q937'],
    ['http://www.wikidata.org/entity/Q937', 'Q937'],
    ['Q99999999', 'Q99999999'],
    ['place of b', 'P19'],
    ['birth', 'P19'],
    ['spouse', 'P26'],
    ['country', 'P17'],
    ['https://www.wikidata.org/wiki/Property:P31', 'P31'],
    ['wdt:P50', 'P50'],
  ])('puts first, for "%s", %s', async (typed, id) => {
    expect((await idsFor(typed, id.startsWith('P') ? 'property' : 'item'))[0]).toBe(id);
  });

  it.each(['', '"', '* OR (', 'of', '0k', '🚀', 'a'])('takes "%s" as text', async (typed) => {
    expect((await idsFor(typed)).length).toBeLessThanOrEqual(10);
  });
});

it("offers the model's readings as annotations", async () => {
  const q = 'Where was Gabriela Mistral born?';
  const { readings, labels, version } = await user.json('GET', `/api/review/readings?q=${q}`);
  const asked = await product.ask(q, { execute: false });
  expect([version, (await previewOf(readings[0].annotation)).sparql]).toEqual([
    asked.model.version,
    asked.sparql,
  ]);
  expect(labels.Q80871.label).toBe('Gabriela Mistral');
});

it('stores a question only when it is reported, once, and serves it first', async () => {
  const question = 'Where did Pablo Neruda die?';
  const asked = await product.ask(question);
  expect(await casesWith(question)).toEqual([]);
  for (const verdict of ['right', 'wrong', 'right'])
    await user.json('POST', '/api/feedback', { question, verdict, key: randomUUID() });
  const [task] = await next(user, {});
  expect(task).toMatchObject({
    source: 'feedback',
    origin: 'predicted',
    reported: 'wrong',
    model: { version: asked.model.version },
  });
  expect(task.annotation).toMatchObject({ question, template: asked.template });
  expect(await casesWith(question)).toMatchObject([{ state: 'predicted' }]);
  expect((await user.send('POST', '/api/feedback', { question: '???', verdict: 'wrong' })).status).toBe(400);
});
