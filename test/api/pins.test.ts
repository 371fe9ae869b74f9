import { afterAll, beforeAll, expect, test } from 'vitest';
import { quiddity, startProduct } from '../support/product.ts';

let product;
beforeAll(async () => void (product = await startProduct()));
afterAll(() => product.close());

const MILAN = 'Which country is Milan in?';
const [IN_ITALY, IN_OHIO] = ['Q490', 'Q1645063'];
const get = (query) => fetch(`${product.url}/api/ask?q=${encodeURIComponent(MILAN)}&${query}`);

test('a pin decides what a name means, and the other meaning stays on offer', async () => {
  const replies = [await product.ask(MILAN, { pin: [IN_ITALY] }), await (await get(`pin=${IN_OHIO}`)).json()];
  expect(replies.map(({ text }) => text)).toEqual(['Italy', 'United States']);
  const [offer] = replies.flatMap(({ namesakes }) => namesakes);
  expect(offer).toMatchObject({ text: 'Milan', start: 17, end: 22 });
  expect(offer.entities.map(({ id }) => id).sort()).toEqual([IN_OHIO, IN_ITALY]);
  expect(offer.entities.filter(({ chosen }) => chosen)).toHaveLength(1);
});

test('a name with one meaning has no namesakes', async () => {
  expect((await product.ask('Where was Gabriela Mistral born?')).namesakes).toEqual([]);
});

test.for([
  ['pin=Q80871', /no name in this question can mean Q80871/],
  ['pin=Milan', /"pin" must be a list/],
  ['pin=Q1&'.repeat(6), /at most 5/],
])('%s is refused', async ([query, cause]) => {
  const response = await get(query);
  expect([response.status, (await response.json()).detail]).toEqual([400, expect.stringMatching(cause)]);
});

test('the command takes a pin', async () => {
  const { stdout } = await quiddity('ask', MILAN, '--pin', IN_OHIO, '--url', product.url);
  expect(stdout).toMatch(/^United States\n/);
});

test('the MCP tool takes a pin', async () => {
  const params = { name: 'ask', arguments: { question: MILAN, pin: [IN_OHIO] } };
  const response = await fetch(`${product.url}/mcp`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params }),
  });
  expect(await response.text()).toContain('"text":"United States"');
});
