/** What guards a deployment: CORS, headers, rate limits, keys and the log. */
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { wranglerConfig } from '../../cli/server/config.ts';
import { startDeployment } from '../support/deployment.ts';
import { quiddity, scratchFolder } from '../support/product.ts';

// The public limits are cut to 50 a minute, so that few requests reach them.
vi.mock('../../cli/server/config.ts', async (original) => {
  const module = await original();
  const config = module.wranglerConfig();
  for (const { name, simple } of config.ratelimits) if (/^(ASK|READ|KEY)_/.test(name)) simple.limit = 50;
  return { ...module, wranglerConfig: () => config };
});

const ORIGIN = { origin: 'https://example.org' };
const limitOf = (limit) => wranglerConfig().ratelimits.find(({ name }) => name === limit).simple.limit;
const bearer = ({ key }) => ({ authorization: `Bearer ${key}` });

const log = [];
let site, admin;
beforeAll(async () => {
  site = await startDeployment({ onLog: (line) => log.push(line) });
  admin = await site.admin();
});
afterAll(() => site.close());

const issue = (scope, by = admin) => by.json('POST', '/api/keys', { name: `for ${scope}`, scope });

/** Counts may restart once, as the minute turns, so it sends enough for two. */
async function untilRefused(limit, send) {
  for (let sent = 0; sent <= 2 * limitOf(limit); sent++) {
    const response = await send();
    if (response.status === 429) return { sent, response };
    await response.arrayBuffer();
  }
  throw new Error(`${limit} never refused.`);
}

describe('a page of another site', () => {
  test.each(['/api/ask', '/api/qald', '/api/text2sparql', '/api/health', '/api/openapi.json'])(
    'may call %s with a key and no cookie, and read an error too',
    async (path) => {
      const asked = { ...ORIGIN, 'access-control-request-method': 'POST' };
      const preflight = await site.visitor().fetch(path, { method: 'OPTIONS', headers: asked });
      expect(preflight.status).toBe(204);
      expect(preflight.headers.get('access-control-allow-headers')).toContain('authorization');
      for (const { headers } of [preflight, await site.visitor().fetch(path, { headers: ORIGIN })]) {
        expect(headers.get('access-control-allow-origin')).toBe('*');
        expect(headers.has('access-control-allow-credentials')).toBe(false);
        expect(headers.get('access-control-expose-headers')).toContain('retry-after');
      }
    },
  );

  test('may not call /mcp, which a program may', async () => {
    const ping = { jsonrpc: '2.0', id: 1, method: 'ping' };
    const send = (headers) =>
      site
        .visitor()
        .send('POST', '/mcp', ping, { accept: 'application/json, text/event-stream', ...headers });
    expect([(await send(ORIGIN)).status, (await send({})).status]).toEqual([403, 200]);
  });
});

test.each(['/docs', '/api/health', '/api/keys', '/api/nothing', '/mcp'])(
  '%s has the security headers',
  async (path) => {
    expect(Object.fromEntries((await site.visitor().fetch(path)).headers)).toMatchObject({
      'content-security-policy': expect.stringMatching(
        /^default-src 'none';(?!.*unsafe).*frame-ancestors 'none'/,
      ),
      'strict-transport-security': 'max-age=31536000',
      'x-content-type-options': 'nosniff',
      'referrer-policy': 'no-referrer',
    });
  },
);

describe('the rate limits', () => {
  test('refuse one address in every protocol, and neither another address nor a key', async () => {
    const visitor = site.visitor();
    const { sent, response } = await untilRefused('ASK_LIMIT', () =>
      visitor.fetch('/api/ask', { headers: ORIGIN }),
    );
    expect(sent).toBeGreaterThanOrEqual(limitOf('ASK_LIMIT'));
    expect(Object.fromEntries(response.headers)).toMatchObject({
      'retry-after': '60',
      'content-type': 'application/problem+json',
      'access-control-allow-origin': '*',
    });
    for (const path of ['/api/qald', '/api/text2sparql', '/mcp'])
      await untilRefused('ASK_LIMIT', () => visitor.fetch(path));
    expect((await visitor.fetch('/api/openapi.json')).status).toBe(200);
    const path = '/api/ask?q=Who+wrote+Hamlet&execute=false';
    expect((await site.visitor().fetch(path)).status).toBe(200);
    expect((await visitor.fetch(path, { headers: bearer(await issue('ask')) })).status).toBe(200);
  });

  test('refuse too many reads', async () => {
    const visitor = site.visitor();
    const { sent } = await untilRefused('READ_LIMIT', () => visitor.fetch('/api/openapi.json'));
    expect(sent).toBeGreaterThanOrEqual(limitOf('READ_LIMIT'));
  });

  test('count a key over all its addresses', async () => {
    const headers = bearer(await issue('ask'));
    const { sent } = await untilRefused('KEY_LIMIT', () => site.visitor().fetch('/api/ask', { headers }));
    expect(sent).toBeGreaterThanOrEqual(limitOf('KEY_LIMIT'));
  });
});

describe('a key', () => {
  const names = (key) => site.visitor().send('POST', '/api/curate/names', { ids: ['Q80871'] }, bearer(key));

  test('is shown once, stored only as a hash, and dead once revoked', async () => {
    const { key, ...listed } = await issue('ask');
    expect(await admin.json('GET', '/api/keys')).toContainEqual({ ...listed, issuer: 'admin-1' });
    const files = globSync(join(site.state, 'storage/d1/*/*')).map((file) => readFileSync(file, 'latin1'));
    expect([files.join().includes(listed.id), files.join().includes(key.slice(-20))]).toEqual([true, false]);
    const status = async (key) =>
      (await site.visitor().fetch('/api/openapi.json', { headers: bearer({ key }) })).status;
    expect([await status(key), await status(`${key}x`), await status(listed.id), await status('')]).toEqual([
      200, 401, 401, 401,
    ]);
    await admin.json('DELETE', `/api/keys/${listed.id}`);
    expect(await status(key)).toBe(401);
  });

  test.each([{}, { name: ' ' }, { name: 'x'.repeat(101) }, { name: 'x', scope: 'all' }, []])(
    'is not issued for %j',
    async (body) => expect((await admin.send('POST', '/api/keys', body)).status).toBe(400),
  );

  test('for datasets opens their routes alone, while its issuer is an admin', async () => {
    const issuer = await site.signIn('admin-2', { role: 'admin' });
    const key = await issue('datasets', issuer);
    expect([(await names(key)).status, (await names(await issue('ask'))).status]).toEqual([200, 403]);
    for (const route of [
      'GET /api/keys',
      'POST /api/keys',
      'GET /api/users',
      'PUT /api/curate/settings',
      'POST /api/curate/rulings',
      'DELETE /api/exports/versions/1',
    ]) {
      const [method, path] = route.split(' ');
      expect([route, (await site.visitor().send(method, path, undefined, bearer(key))).status]).toEqual([
        route,
        403,
      ]);
    }
    await admin.json('PATCH', `/api/users/${issuer.id}`, { role: 'curator' });
    expect((await names(key)).status).toBe(403);
  });

  test('lets `dataset import` and `export` act on the deployment', async () => {
    const state = scratchFolder();
    const file = join(state, 'remote.jsonl');
    const sparql = 'SELECT ?answer WHERE { wd:Q80871 wdt:P20 ?answer }';
    writeFileSync(file, JSON.stringify({ question: 'Where did Gabriela Mistral die?', sparql }));
    const run = (key, ...args) => {
      vi.stubEnv('QUIDDITY_KEY', key);
      const result = quiddity('dataset', ...args, '--url', site.url, '--state', state);
      vi.unstubAllEnvs();
      return result;
    };
    expect(await run('', 'import', file)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Set QUIDDITY_KEY'),
    });
    const { key } = await issue('datasets');
    const imported = await run(
      key,
      'import',
      file,
      '--licence',
      'CC0-1.0',
      '--split',
      'test',
      '--no-predict',
    );
    expect(imported).toMatchObject({ code: 0, stdout: expect.stringContaining('1 added') });
    expect(await run(key, 'export', '--out', join(state, 'out'))).toMatchObject({ code: 0 });
    expect(readFileSync(join(state, 'out/normalized/test.json'), 'utf8')).toContain('Mistral die');

    const { paths, components } = await site.visitor().json('GET', '/api/openapi.json');
    const { schema } = paths['/api/datasets'].get.responses[200].content['application/json'];
    const catalogue = await site.visitor().json('GET', '/api/datasets');
    expect(catalogue.versions).toHaveLength(1);
    expect(new Ajv2020({ strict: false }).validate({ ...schema, components }, catalogue)).toBe(true);
  });
});

test('the log has a line for each request, with its id and with no question, secret or address', async () => {
  const key = await issue('ask');
  const headers = { ...bearer(key), 'x-request-id': 'private' };
  await admin.fetch('/api/auth/callback/github?state=private&code=private');
  const responses = [
    await admin.fetch('/api/ask?q=Who+is+private', { headers }),
    await admin.send('POST', '/api/ask', { question: 'Who is private?', pick: 'private' }),
    await admin.fetch('/api/private'),
    await admin.fetch('/api/curate/cases/private'),
  ];
  const ids = responses.map((response) => response.headers.get('x-request-id'));
  const lines = () =>
    ids.flatMap((id) => log.filter((line) => line.includes(id)).map((line) => JSON.parse(line)));
  await expect
    .poll(lines)
    .toMatchObject([
      { method: 'GET', route: '/api/ask', status: 200, key: key.id, ms: expect.any(Number) },
      { method: 'POST', route: '/api/ask', status: 400 },
      { status: 404 },
      { route: '/api/curate/cases/:id' },
    ]);
  for (const kept of ['private', key.key, ...admin.cookies.values(), '2001:db8'])
    expect(log.join()).not.toContain(kept);
});

test("Cloudflare's own logs are told to keep no question", () => {
  expect(wranglerConfig().observability).toMatchObject({
    redact_query_string: true,
    logs: { invocation_logs: false },
  });
});
