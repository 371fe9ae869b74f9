import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { TURNSTILE_HEADER } from '../../core/accounts/api.ts';
import { startDeployment } from '../support/deployment.ts';
import { storedText } from '../support/storage.ts';
import { TURNSTILE } from '../support/turnstile.ts';

let site;
beforeAll(async () => void (site = await startDeployment({ variables: TURNSTILE })));
afterAll(() => site.close());

const report = (visitor, headers, question = 'Who wrote Hamlet?') =>
  visitor.send('POST', '/api/feedback', { question, verdict: 'wrong' }, headers);
const statusWith = async (token, question) =>
  (await report(site.visitor(), token && { [TURNSTILE_HEADER]: token }, question)).status;

/** Sends until the limit is met. A window may end on the way, which allows one more round. */
async function expectLimit(limit, send) {
  for (let sent = 0; sent <= 2 * limit; sent++) {
    const response = await send(sent);
    if (response.status !== 429) continue;
    expect(sent).toBeGreaterThanOrEqual(limit);
    expect(response.headers.get('retry-after')).toBe('60');
    expect(response.headers.get('content-type')).toBe('application/problem+json');
    return;
  }
  expect.unreachable('No request was refused.');
}

test('the page is told the site key, and never the secret', async () => {
  const account = await site.visitor().json('GET', '/api/account');
  expect(account.turnstileSiteKey).toBe(TURNSTILE.TURNSTILE_SITE_KEY);
  expect(JSON.stringify(account)).not.toContain('secret');
});

test('a token is good once, and the address is not kept', async () => {
  const token = site.turnstile.token();
  expect([await statusWith(token, 'Who wrote Ivanhoe?'), await statusWith(token)]).toEqual([204, 403]);
  expect(storedText(site.state)).toContain('Ivanhoe');
  expect(storedText(site.state)).not.toContain('2001:db8');
});

test.each([
  ['no token', () => undefined],
  ['an unknown token', () => 'XXXX.DUMMY.TOKEN.XXXX'],
  ['an overlong token', () => 'x'.repeat(2049)],
  ["another site's token", () => site.turnstile.token({ hostname: 'example.org' })],
  ["another form's token", () => site.turnstile.token({ action: 'login' })],
])('feedback with %s is refused and not stored', async (_, token) => {
  expect(await statusWith(token(), 'Who wrote Middlemarch twice?')).toBe(403);
  expect(storedText(site.state)).not.toContain('Middlemarch twice');
});

test('one failure of Turnstile is retried, and an outage lets nothing through', async () => {
  const internalError = () =>
    Response.json({ success: false, 'error-codes': ['internal-error'] }, { status: 500 });
  site.turnstile.mishaps.push(internalError());
  expect(await statusWith(site.turnstile.token())).toBe(204);
  site.turnstile.mishaps.push(new Response('<html>', { status: 502 }), internalError());
  expect(await statusWith(site.turnstile.token())).toBe(503);
});

test.each([{ TURNSTILE_SITE_KEY: 'key' }, { ...TURNSTILE, TURNSTILE_SECRET: 'mistyped' }])(
  'Turnstile set up as %j closes feedback, and says why',
  async (variables) => {
    const broken = await startDeployment({ variables });
    onTestFinished(() => broken.close());
    const response = await report(broken.visitor(), { [TURNSTILE_HEADER]: broken.turnstile.token() });
    expect(await response.json()).toMatchObject({
      status: 503,
      detail: expect.stringContaining('TURNSTILE_SECRET'),
    });
  },
);

test.each([
  ['an IPv4 address', () => '192.0.2.1'],
  ['an IPv6 network', (sent) => `2001:db8::${sent + 1}`],
])('feedback is limited for %s, and for nobody else', async (_, addressOf) => {
  await expectLimit(10, (sent) => report(site.visitor(), { 'cf-connecting-ip': addressOf(sent) }));
  expect(await statusWith(site.turnstile.token())).toBe(204);
});

test('starting a sign-in is limited', async () => {
  const visitor = site.visitor();
  await expectLimit(60, () =>
    visitor.send('POST', '/api/account/sign-in', { provider: 'github', returnTo: '/' }),
  );
});
