import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { DELETED_NAME } from '../../core/accounts/api.ts';
import { accept, addCases, detailOf, next, send } from '../review/support.ts';
import { startDeployment } from '../support/deployment.ts';
import { scratchFolder } from '../support/product.ts';
import { runSql, storedText } from '../support/storage.ts';

let site, admin, curator;
beforeAll(async () => {
  site = await startDeployment();
  admin = await site.admin();
  curator = await site.signIn('curator-1', { role: 'curator' });
});
afterAll(() => site.close());

const userOf = async (who) => (await who.json('GET', '/api/account')).user;
const change = async (by, { id }, body) => (await by.send('PATCH', `/api/users/${id}`, body)).status;
const returnOf = (who) => site.signIn(who.name, { id: who.providerId });
const standingOf = async ({ id }) =>
  (await curator.json('GET', '/api/curate/reviewers')).find((each) => each.id === id);

describe('roles', () => {
  test('a curator gives trust, and only an admin gives a role', async () => {
    const user = await site.signIn('reviewer-1');
    expect(await change(curator, user, { role: 'curator', trusted: true })).toBe(403);
    expect(await change(curator, curator, { role: 'admin' })).toBe(403);
    expect(await userOf(user)).toMatchObject({ role: 'reviewer', trusted: false });
    expect([
      await change(curator, user, { trusted: true }),
      await change(admin, user, { role: 'curator' }),
    ]).toEqual([200, 200]);
    expect(await userOf(user)).toMatchObject({ role: 'curator', trusted: true });
  });

  test('a demotion applies to an open session', async () => {
    const user = await site.signIn('curator-2', { role: 'curator' });
    await change(admin, user, { role: 'reviewer' });
    expect((await user.fetch('/api/users')).status).toBe(403);
  });

  test('admins can demote neither themselves nor the configured one', async () => {
    const second = await site.signIn('admin-2', { role: 'admin' });
    for (const target of [second, admin]) expect(await change(second, target, { role: 'curator' })).toBe(409);
  });

  test.each([{}, { role: 'owner' }, { trusted: 1 }, { name: 'b' }, [], null])(
    '%j is no change',
    async (body) => {
      expect(await change(admin, curator, body)).toBe(400);
    },
  );

  test('the agreement must name the licence', async () => {
    const user = await site.signIn('reviewer-2', { agree: false });
    expect((await user.send('POST', '/api/account/agreement', { license: 'MIT' })).status).toBe(400);
    expect((await userOf(user)).agreed).toBe(false);
  });

  test('earlier votes count once FIRST_ADMIN names their author', async () => {
    const state = scratchFolder();
    const before = await startDeployment({ state, variables: { FIRST_ADMIN: undefined } });
    onTestFinished(() => before.close());
    const early = await before.admin();
    const [task] = await next(early);
    await send(early, task, { verdict: 'reject', reason: 'other' });
    await before.close();
    const after = await startDeployment({ state });
    onTestFinished(() => after.close());
    expect((await detailOf(await after.admin(), task)).reviews).toMatchObject([{ status: 'counted' }]);
  });
});

test('the list of users comes in pages, by the start of the name in any case', async () => {
  runSql(
    site.state,
    `WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 120)
    INSERT INTO users (id, name, identity) SELECT 'id-' || n, 'Listed-' || (n % 7), 'github:' || (9000 + n) FROM numbers`,
  );
  const pages = [];
  for (let after = ''; after !== null; after = pages.at(-1).next) {
    pages.push(await curator.json('GET', `/api/users?name=lISTED&after=${after}`));
  }
  expect(pages.map(({ users }) => users.length)).toEqual([50, 50, 20]);
  const listed = pages.flatMap(({ users }) => users.map(({ name, id }) => `${name} ${id}`));
  expect(listed).toEqual([...new Set(listed)].sort());
  expect((await curator.json('GET', '/api/users?name=%25')).users).toEqual([]);
});

describe('deleting an account', () => {
  test('removes the identity and every session, and keeps the correction', async () => {
    const user = await site.signIn('leaving-name', { id: 424242424, role: 'curator' });
    const elsewhere = await returnOf(user);
    const filter = await addCases(curator, 1);
    for (const who of [user, curator]) await accept(who, (await next(who, filter))[0]);
    const [{ caseId }] = await user.json('GET', '/api/review/recent');
    await user.json('DELETE', '/api/account');

    expect([user.cookies.size, await userOf(elsewhere)]).toEqual([0, null]);
    expect(storedText(site.state)).not.toMatch(/leaving-name|424242424/);
    expect(await change(admin, user, { role: 'admin' })).toBe(409);
    await change(admin, user, { role: 'reviewer' });
    const { state, reviews } = await detailOf(curator, { id: caseId });
    expect(state).toBe('accepted');
    expect(reviews).toContainEqual(
      expect.objectContaining({ reviewer: { id: user.id, name: DELETED_NAME }, status: 'counted' }),
    );
    expect(await userOf(await returnOf(user))).toMatchObject({ name: 'leaving-name', role: 'reviewer' });
  });

  test('leaves nothing of someone who never agreed', async () => {
    const user = await site.signIn('reviewer-3', { agree: false });
    await user.json('DELETE', '/api/account');
    expect(storedText(site.state)).not.toContain(user.id);
  });

  test('gives no second vote', async () => {
    const user = await site.signIn('reviewer-4', { trusted: true });
    const filter = await addCases(curator, 1);
    const [task] = await next(user, filter);
    await accept(user, task);
    await user.json('DELETE', '/api/account');
    const again = await returnOf(user);
    expect(await next(again, filter)).toEqual([]);
    await accept(again, task);
    expect((await detailOf(curator, task)).state).toBe('reviewing');
  });

  test('does not escape gold cases, even those marked afterwards', async () => {
    const user = await site.signIn('reviewer-5', { trusted: true });
    const tasks = await next(user, await addCases(curator, 2), { count: 2 });
    for (const task of tasks) await send(user, task, { verdict: 'reject', reason: 'other' });
    await user.json('DELETE', '/api/account');
    for (const { id, annotation } of tasks) {
      await curator.json('POST', '/api/curate/rulings', {
        key: crypto.randomUUID(),
        caseId: id,
        verdict: 'accept',
        annotation,
      });
      await curator.json('PUT', `/api/curate/cases/${id}/gold`, { gold: true });
    }
    const failed = { gold: { seen: 2, passed: 0 }, counts: false };
    expect(await standingOf(user)).toMatchObject(failed);
    expect(await standingOf(await returnOf(user))).toMatchObject(failed);
  });
});
