import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { isLocal } from '../../functions/accounts/mode.ts';
import { settingProblems, signInSettings } from '../../functions/accounts/settings.ts';
import { startDeployment, VARIABLES } from '../support/deployment.ts';

test('no value of a variable makes a deployment local', () => {
  const values = fc.oneof(
    fc.jsonValue(),
    fc.record({ fetch: fc.jsonValue() }),
    fc.constantFrom(undefined, 'true'),
  );
  fc.assert(
    fc.property(values, (LOOPBACK) => void expect(isLocal({ LOOPBACK })).toBe(false)),
    { seed: 1 },
  );
});

test('a deployment with no settings lets nobody in, says why, and still answers', async () => {
  const unset = Object.fromEntries(Object.keys(VARIABLES).map((name) => [name, undefined]));
  const site = await startDeployment({ variables: { ...unset, LOOPBACK: 'true', MODE: 'local' } });
  onTestFinished(() => site.close());
  const visitor = site.visitor();
  const cause = expect.stringMatching(/AUTH_SECRET.*WIKIMEDIA_CLIENT_ID.*GITHUB_CLIENT_ID/);
  const replyTo = async (...request) => (await visitor.send(...request)).json();

  expect(await replyTo('GET', '/api/account')).toMatchObject({
    mode: 'deployed',
    user: null,
    providers: [],
    signInProblem: cause,
  });
  expect(await replyTo('GET', '/api/users')).toMatchObject({ status: 401, detail: cause });
  expect(await replyTo('POST', '/api/account/sign-in', {})).toMatchObject({ status: 503, detail: cause });
  expect(await replyTo('GET', '/api/health')).toMatchObject({
    status: 'degraded',
    degraded: [cause, expect.stringContaining('FIRST_ADMIN')],
  });
  expect(await site.ask('Who wrote Hamlet?')).toHaveProperty('sparql');
});

test('full settings have no problem, and one provider is enough', () => {
  expect(settingProblems(VARIABLES)).toEqual([]);
  const githubOnly = { ...VARIABLES, WIKIMEDIA_CLIENT_ID: '', WIKIMEDIA_CLIENT_SECRET: '', CONTACT: '' };
  expect(settingProblems(githubOnly)).toEqual([]);
  expect(signInSettings(githubOnly).clients.map(({ provider }) => provider)).toEqual(['github']);
});

test.each([
  [{ AUTH_SECRET: 'short' }, 'AUTH_SECRET'],
  [{ AUTH_SECRET: ' '.repeat(40) }, 'AUTH_SECRET'],
  [{ AUTH_SECRET: 1e40 }, 'AUTH_SECRET'],
  [{ GITHUB_CLIENT_SECRET: undefined }, 'GITHUB_CLIENT_SECRET'],
  [{ CONTACT: undefined }, 'CONTACT'],
  [{ FIRST_ADMIN: 'github:a-name' }, 'FIRST_ADMIN'],
  [{ FIRST_ADMIN: 'wikimedia:0' }, 'FIRST_ADMIN'],
  [{ FIRST_ADMIN: 1234 }, 'FIRST_ADMIN'],
  [{ TURNSTILE_SITE_KEY: 'key' }, 'TURNSTILE_SECRET'],
])('names the setting at fault in %j', (change, name) => {
  expect(settingProblems({ ...VARIABLES, ...change })).toEqual([expect.stringContaining(name)]);
});
