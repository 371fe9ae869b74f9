import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startDeployment } from '../support/deployment.ts';
import { profileOf } from '../support/providers.ts';
import { runSql, storedText } from '../support/storage.ts';

let site;
beforeAll(async () => void (site = await startDeployment()));
afterAll(() => site.close());

const userOf = async (visitor) => (await visitor.json('GET', '/api/account')).user;
const begin = async (visitor, provider = 'github') =>
  (await visitor.json('POST', '/api/account/sign-in', { provider, returnTo: '/review' })).url;

async function expectRefusal(visitor, response, code) {
  const { pathname, searchParams } = new URL(response.headers.get('location'), site.url);
  expect([response.status, pathname, searchParams.get('error')]).toEqual([302, '/review', code]);
  expect(await userOf(visitor)).toBeNull();
}

test('the first to arrive is a reviewer, and the admin is the configured id, whatever the names', async () => {
  const first = await site.signIn('admin-1');
  const sameNumber = await site.signIn('admin-1', { provider: 'wikimedia', id: 1 });
  const roles = [first, sameNumber, await site.admin()].map(async (who) => (await userOf(who)).role);
  expect(await Promise.all(roles)).toEqual(['reviewer', 'reviewer', 'admin']);
});

describe.each([
  ['github', null],
  ['wikimedia', 'mwoauth-authonly'],
])('%s', (provider, scope) => {
  test('asks for no email address', async () => {
    expect(new URL(await begin(site.visitor(), provider)).searchParams.get('scope')).toBe(scope);
  });

  test('signs in, returns to the page, and knows a renamed account by its id', async () => {
    const [before, after] = [site.visitor(), site.visitor()];
    const response = await site.authorize(before, provider, profileOf(provider, 500, 'old'), '/progress?a=1');
    expect(response.headers.get('location')).toBe(`${site.url}/progress?a=1`);
    expect(response.headers.getSetCookie().at(-1)).toMatch(/^__Host-.*; HttpOnly; Secure; SameSite=Lax$/);
    const user = await userOf(before);
    expect(user).toMatchObject({ name: 'old', identity: `${provider}:500`, trusted: false, agreed: false });
    await site.authorize(after, provider, profileOf(provider, 500, '<b>new</b>'));
    expect(await userOf(after)).toEqual({ ...user, name: '<b>new</b>' });
  });

  test('reports a visitor who declines', async () => {
    const visitor = site.visitor();
    await expectRefusal(visitor, await site.authorize(visitor, provider), 'access_denied');
  });

  test('refuses a code that the provider does not know', async () => {
    const visitor = site.visitor();
    const callback = site.providers.authorize(await begin(visitor, provider), profileOf(provider, 501, 'a'));
    const response = await visitor.fetch(callback.replace('code=', 'code=x'));
    await expectRefusal(
      visitor,
      response,
      provider === 'github' ? 'unable_to_get_user_info' : 'invalid_code',
    );
  });

  test.each([
    ['an outage', () => new Response('<html>Bad gateway</html>', { status: 502 })],
    ['a cut reply', () => new Response('{"id": 5')],
    ['no id', () => ({ login: 'a', username: 'a' })],
  ])('refuses a profile with %s', async (_, profile) => {
    const visitor = site.visitor();
    await expectRefusal(
      visitor,
      await site.authorize(visitor, provider, profile()),
      'unable_to_get_user_info',
    );
  });
});

test.each([
  ['no central id', profileOf('wikimedia', 0, 'a')],
  ['a hidden name', { sub: '502', blocked: true }],
  ['a block', { ...profileOf('wikimedia', 502, 'a'), blocked: true }],
])('refuses a Wikimedia account with %s', async (_, profile) => {
  const visitor = site.visitor();
  await expectRefusal(
    visitor,
    await site.authorize(visitor, 'wikimedia', profile),
    'unable_to_get_user_info',
  );
});

test("takes Wikimedia's id as a number too", async () => {
  const [known, visitor] = [await site.signIn('a', { provider: 'wikimedia', id: 503 }), site.visitor()];
  await site.authorize(visitor, 'wikimedia', { sub: 503, username: 'a' });
  expect((await userOf(visitor)).id).toBe(known.id);
});

test('a sign-in cannot be finished in another browser', async () => {
  const [starter, other] = [site.visitor(), site.visitor()];
  const callback = site.providers.authorize(await begin(starter), profileOf('github', 504, 'a'));
  await expectRefusal(other, await other.fetch(callback), 'state_mismatch');
  await begin(other);
  await expectRefusal(other, await other.fetch(callback), 'state_mismatch');
});

test('a sign-in that broke off halfway can be repeated', async () => {
  const { id } = await site.signIn('a', { id: 505 });
  runSql(site.state, "DELETE FROM provider_accounts WHERE account_id = '505'");
  expect((await site.signIn('a', { id: 505 })).id).toBe(id);
});

test('a sign-in ends on this site, whatever `returnTo` is', async () => {
  const pieces = fc.constantFrom(
    '/',
    '/',
    '\\',
    '.',
    '..',
    '%2f',
    '\t',
    '\n',
    'é',
    '@',
    '#',
    '?',
    'https:',
    'example.org',
  );
  const paths = fc.array(pieces, { maxLength: 5 }).map((parts) => `/${parts.join('')}`);
  const examples = [
    'https://example.org',
    '//example.org',
    '/\\example.org',
    '/.//example.org',
    '/\t/example.org',
    '',
  ];
  const staysHere = fc.asyncProperty(paths, fc.boolean(), async (returnTo, approves) => {
    const visitor = site.visitor();
    const started = await visitor.send('POST', '/api/account/sign-in', { provider: 'github', returnTo });
    if (!started.ok) return void expect(started.status).toBe(400);
    const profile = approves ? profileOf('github', 506, 'a') : undefined;
    const response = await visitor.fetch(site.providers.authorize((await started.json()).url, profile));
    expect(response.status).toBe(302);
    expect(new URL(response.headers.get('location'), site.url).origin).toBe(site.url);
  });
  await fc.assert(staysHere, {
    seed: 1,
    numRuns: 50,
    examples: examples.flatMap((path) => [
      [path, true],
      [path, false],
    ]),
  });
});

test.each([
  ['{"provider": "constructor", "returnTo": "/"}', 400, 'wikimedia or github'],
  ['{"provider": "github"}', 400, 'returnTo'],
  ['null', 400, 'JSON object'],
  ['{', 400, 'not valid JSON'],
  [' '.repeat(5000), 413, '4 KB'],
])('explains a bad request to sign in (%#)', async (body, status, cause) => {
  const response = await site.visitor().fetch('/api/account/sign-in', { method: 'POST', body });
  expect(await response.json()).toMatchObject({ status, detail: expect.stringContaining(cause) });
});

test("the library's other routes are not served", async () => {
  const admin = await site.admin();
  expect((await admin.send('POST', '/api/auth/update-user', { name: 'b' })).status).toBe(404);
  expect((await admin.fetch('/api/auth/get-session')).status).toBe(404);
  await expectRefusal(
    site.visitor(),
    await site.visitor().fetch('/api/auth/callback/..%2Fok'),
    'state_not_found',
  );
});

test('keeps no email address, token, picture, IP address or browser name', async () => {
  await site.signIn('kept-name');
  await site.signIn('kept-name', { provider: 'wikimedia' });
  const stored = storedText(site.state);
  expect(stored).toContain('kept-name');
  expect(stored).not.toMatch(/example\.org|provider-token|2001:|127\.0\.0\.1|"node"/);
});

describe('a session', () => {
  const copyOf = (who, change = (value) => value) => {
    const copy = site.visitor();
    for (const [name, value] of who.cookies) copy.cookies.set(name, change(value));
    return copy;
  };

  test('ends on the server at sign-out', async () => {
    const who = await site.signIn('a');
    const copy = copyOf(who);
    expect(await userOf(copy)).not.toBeNull();
    await who.json('POST', '/api/account/sign-out');
    expect([who.cookies.size, await userOf(copy)]).toEqual([0, null]);
  });

  test('needs its signature, which the database does not hold', async () => {
    const who = await site.signIn('a');
    const changes = [
      (value) => value.split('.')[0],
      (value) => value.replace(/\..{8}/, '.AAAAAAAA'),
      () => '%',
    ];
    for (const change of changes) expect(await userOf(copyOf(who, change))).toBeNull();
  });

  test('expires', async () => {
    const who = await site.signIn('a');
    const [token] = [...who.cookies.values()][0].split('.');
    runSql(site.state, 'UPDATE sessions SET expires_at = ? WHERE token = ?', Date.now() - 1, token);
    expect(await userOf(who)).toBeNull();
    await site.signIn('b');
    expect(storedText(site.state)).not.toContain(token);
  });
});
