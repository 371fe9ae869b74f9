import { request } from 'node:http';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startProduct } from '../support/product.ts';

let product;
beforeAll(async () => void (product = await startProduct()));
afterAll(() => product.close());

/** `fetch` would not send another Host. */
const statusOf = (path, headers, method = 'GET') =>
  new Promise((resolve, reject) => {
    request(product.url + path, { method, headers }, (response) => resolve(response.resume().statusCode))
      .on('error', reject)
      .end();
  });

const PATHS = ['/', '/favicon.svg', '/models/manifest.json', '/api/health', '/api/account', '/api/users'];

test('needs no login', async () => {
  const account = await (await fetch(`${product.url}/api/account`)).json();
  expect(account).toMatchObject({ mode: 'local', user: { role: 'admin', agreed: true }, providers: [] });
});

test.each(PATHS)('serves %s only under its own name, and to its own pages', async (path) => {
  const { host, port } = new URL(product.url);
  const allowed = [
    {},
    { origin: product.url },
    { host: `localhost:${port}`, origin: `http://localhost:${port}` },
  ];
  for (const headers of allowed) expect(await statusOf(path, headers)).toBe(200);
  const refused = [
    { host: `example.org:${port}` },
    { host: `example.org:${port}`, origin: `http://example.org:${port}` },
    { host: '127.0.0.1.example.org' },
    { host: 'localhost.example.org' },
    // Miniflare takes the request's URL from this header.
    { host: 'example.org', 'mf-original-url': product.url + path },
    { origin: 'https://example.org' },
    { origin: `http://${host}.example.org` },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
  ];
  for (const headers of refused) expect([headers, await statusOf(path, headers)]).toEqual([headers, 403]);
});

test('answers a program, but not a page of another site', async () => {
  expect(await product.ask('Who wrote Hamlet?')).toHaveProperty('sparql');
  expect(await statusOf('/api/ask', { origin: 'https://example.org' }, 'POST')).toBe(403);
});

test('lets a link from another site open the page, with its security headers', async () => {
  expect(await statusOf('/', { 'sec-fetch-site': 'cross-site' })).toBe(200);
  expect((await fetch(product.url)).headers.get('content-security-policy')).toContain(
    "frame-ancestors 'none'",
  );
});

test('has no account to delete, and its user stays an admin', async () => {
  expect(await statusOf('/api/account', {}, 'DELETE')).toBe(404);
  const demotion = await fetch(`${product.url}/api/users/local`, {
    method: 'PATCH',
    body: '{"role":"reviewer"}',
  });
  expect(demotion.status).toBe(409);
});
