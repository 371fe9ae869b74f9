/** Every route in the Worker's own table, against every kind of caller. */
import { inspectRoutes } from 'hono/dev';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import app from '../../functions/index.ts';
import { startDeployment } from '../support/deployment.ts';

// Only the table is read here. The routes run in workerd, which can import WebAssembly.
vi.mock('../../functions/inference/onnx.ts', () => ({}));

const CALLERS = ['anonymous', 'not agreed', 'reviewer', 'curator', 'admin'];

/** The least caller that each route admits. The first match counts, and a route with none fails. */
const POLICY = [
  [/^(GET|POST|ALL) \/api\/ask$/, 'anonymous'],
  [/^(GET|POST|ALL) \/(api\/(qald|text2sparql|openapi\.json)|mcp)$/, 'anonymous'],
  [/ \/api\/keys/, 'admin'],
  [/^GET \/api\/(health|progress|account|auth\/callback\/:provider)$/, 'anonymous'],
  [/^POST \/api\/(feedback|account\/sign-in|account\/sign-out)$/, 'anonymous'],
  [/^(POST \/api\/account\/agreement|DELETE \/api\/account)$/, 'not agreed'],
  [/^PUT \/api\/curate\/settings$/, 'admin'],
  [/^GET \/api\/datasets/, 'anonymous'],
  [/ \/api\/exports/, 'admin'],
  [/ \/api\/review\//, 'reviewer'],
  [/ \/api\/(curate\/|users)/, 'curator'],
];

const ENDS_THE_SESSION = ['POST /api/account/sign-out', 'DELETE /api/account'];
const FROM_OTHER_SITES = [
  { origin: 'https://example.org' },
  { origin: 'https://example.org', 'content-type': 'text/plain' },
  { origin: 'null', 'content-type': 'application/x-www-form-urlencoded' },
  { origin: 'http://127.0.0.1:1' },
  { 'sec-fetch-site': 'cross-site' },
  { 'sec-fetch-site': 'same-site' },
];

const handlers = inspectRoutes(app).filter(({ isMiddleware }) => !isMiddleware);
const ROUTES = [...new Set(handlers.map(({ method, path }) => `${method} ${path}`))];
const WRITES = ROUTES.filter(
  (route) => !route.startsWith('GET ') && !/ \/api\/(ask|qald|text2sparql)$/.test(route),
);

let site;
const known = {};

const newCaller = (kind) =>
  kind === 'anonymous'
    ? site.visitor()
    : site.signIn(kind, kind === 'not agreed' ? { agree: false } : { role: kind });

beforeAll(async () => {
  site = await startDeployment();
  for (const kind of CALLERS) known[kind] = await newCaller(kind);
});
afterAll(() => site.close());

/** An admitted call goes on to find nothing, or to have its empty body refused. */
function call(caller, route, headers) {
  const [method, path] = route.replace('ALL', 'PUT').replace(/:\w+/g, '999999').split(' ');
  return caller.send(method, path, method === 'GET' ? undefined : {}, headers);
}

test('the table holds the routes of every feature', () => {
  expect(ROUTES).toEqual(
    expect.arrayContaining(['POST /api/ask', 'POST /api/review/reviews', 'PATCH /api/users/:id']),
  );
});

test.each(ROUTES)('%s admits whom it should', async (route) => {
  const least = POLICY.find(([pattern]) => pattern.test(route))?.[1];
  expect(least, 'POLICY must say who may use this route').toBeDefined();
  const outcomes = {};
  const expected = {};
  for (const [rank, kind] of CALLERS.entries()) {
    const caller = ENDS_THE_SESSION.includes(route) ? await newCaller(kind) : known[kind];
    const { status } = await call(caller, route, { origin: site.url, 'sec-fetch-site': 'same-origin' });
    outcomes[kind] = [200, 204, 302, 400, 404, 405].includes(status) ? 'admitted' : status;
    expected[kind] = rank >= CALLERS.indexOf(least) ? 'admitted' : kind === 'anonymous' ? 401 : 403;
  }
  expect(outcomes).toEqual(expected);
});

describe('from another site', () => {
  test.each(WRITES)("%s is refused, with an admin's cookie or none", async (route) => {
    for (const headers of FROM_OTHER_SITES) {
      for (const caller of [known.admin, known.anonymous]) {
        const problem = await (await call(caller, route, headers)).json();
        expect(problem).toMatchObject({ status: 403, detail: 'Requests from other sites are refused.' });
      }
    }
  });

  test('no guarded route lets a page read its reply, or a cache keep it', async () => {
    for (const path of ['/api/account', '/api/users', '/api/review/recent', '/api/curate/cases']) {
      const { headers } = await known.admin.fetch(path, { headers: { origin: 'https://example.org' } });
      expect([headers.get('access-control-allow-origin'), headers.get('cache-control')]).toEqual([
        null,
        'no-store',
      ]);
    }
  });

  test('a question may be asked', async () => {
    const question = { question: 'Who wrote Hamlet?', execute: false };
    for (const headers of [{}, ...FROM_OTHER_SITES]) {
      expect((await known.anonymous.send('POST', '/api/ask', question, headers)).status).toBe(200);
    }
  });
});
