import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Quiddity, QuiddityError } from '../../client/index.ts';
import { startProduct } from '../support/product.ts';

let product, client;
beforeAll(async () => {
  product = await startProduct();
  client = new Quiddity(product.url);
  await client.ask('Who wrote Hamlet?');
});
afterAll(() => product.close());

let count = 0;
/** Each is new, so that no cache answers it. */
const burst = (size) =>
  Array.from({ length: size }, () =>
    client.ask(`Who won prize number ${count++}?`, { execute: false }).catch((error) => error),
  );

test('a burst that fits the line is answered whole', async () => {
  expect((await Promise.all(burst(40))).filter((reply) => reply instanceof Error)).toEqual([]);
});

test('a larger one is shed in part, while other requests are served, and then all is well', async () => {
  const asked = burst(300);
  let settled = 0;
  for (const reply of asked) void reply.then(() => settled++);
  const shed = await Promise.any(
    asked.map(async (reply) => ((await reply) instanceof Error ? reply : Promise.reject())),
  );
  expect(shed).toBeInstanceOf(QuiddityError);
  expect(shed).toMatchObject({ problem: { status: 503 }, retryAfter: 2 });

  expect((await fetch(`${product.url}/review`)).status).toBe(200);
  expect(settled).toBeLessThan(asked.length);

  const failures = (await Promise.all(asked)).filter((reply) => reply instanceof Error);
  expect(new Set(failures.map(({ message }) => message))).toEqual(new Set([shed.message]));
  expect((await client.ask('Where was Gabriela Mistral born?')).text).toBe('Vicuña');
});

test('callers who leave do not block the line', async () => {
  const leaving = new AbortController();
  const asked = Array.from({ length: 20 }, () =>
    client.ask(`Who is ${count++}?`, { signal: leaving.signal }),
  );
  await Promise.any(asked);
  leaving.abort();
  await Promise.allSettled(asked);
  expect((await client.ask('Who directed Jaws?')).sparql).toContain('P57');
});

test('a body is not unpacked, and may not nest without end', async () => {
  const post = (body, headers) => client.request('/api/ask', { method: 'POST', body, headers });
  const bomb = gzipSync(`${' '.repeat(2 ** 23)}{"question": "Who?"}`);
  await expect(post(bomb, { 'content-encoding': 'gzip' })).rejects.toThrow('not valid JSON');
  await expect(post('['.repeat(8000) + ']'.repeat(8000))).rejects.toThrow('deeper than 64');
});
