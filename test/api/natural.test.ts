/** The released models on the starter graph. */
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startProduct } from '../support/product.ts';

let product;
beforeAll(async () => void (product = await startProduct()));
afterAll(() => product.close());

test.each([
  ['einstein birthplace', 'Ulm'],
  ['whats the capital of japan', 'Tokyo'],
  ['tell me who directed jaws', 'Steven Spielberg'],
  ['when did shakespeare die', '1616'],
  ['US capital', 'Washington, D.C.'],
  ['List Chilean poets', 'Gabriela Mistral, Pablo Neruda'],
  ['mountains higher than 8,000 m', 'K2, Kangchenjunga, Mount Everest'],
  ['cities with over two million inhabitants in Japan', 'Tokyo'],
  ['Which is bigger, France or Spain?', 'France'],
  ['What is the second largest country?', 'Canada'],
  ['Which planets have no moons?', 'Mercury, Venus'],
  ['who is marie curie', 'Polish-French physicist and chemist'],
  ['How old is Pablo Neruda?', '69'],
  ['Who founded Apple Inc.?', expect.stringContaining('Steve Jobs')],
])('%s', async (question, text) =>
  expect(await product.ask(question)).toMatchObject({ status: 'answered', text }),
);

test.each(['Hamlet', 'Pride and Prejudice'])('%s has an author, without a look at the graph', async (book) =>
  expect((await product.ask(`Who wrote ${book}?`, { execute: false })).template).toContain('wdt:P50 '),
);

test.each([
  'How do I bake bread?',
  'Is Paris worth visiting?',
  'Who is the best painter?',
  'hello there',
  'Wo wurde Albert Einstein geboren?',
])('“%s” is refused', async (question) =>
  expect(await product.ask(question)).toMatchObject({ status: 'unsure', rows: [] }),
);
