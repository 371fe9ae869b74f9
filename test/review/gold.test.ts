import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { startDeployment } from '../support/deployment.ts';
import { accept, addCases, detailOf, next, withProperty } from './support.ts';

let site, curator;
/** By case id. Two of the four are wrong as shown. */
const golds = new Map();

beforeAll(async () => {
  site = await startDeployment();
  curator = await site.signIn('curator-1', { role: 'curator' });
  for (const [at, task] of (await next(curator, await addCases(curator, 4), { count: 4 })).entries()) {
    const annotation = withProperty(task, at % 2 ? 'P20' : 'P19');
    await curator.json('POST', '/api/curate/rulings', {
      key: randomUUID(),
      caseId: task.id,
      verdict: 'accept',
      annotation,
    });
    await curator.json('PUT', `/api/curate/cases/${task.id}/gold`, { gold: true });
    golds.set(task.id, { task, annotation });
  }
});
afterAll(() => site.close());

/** Reviews all that the queue gives, and returns the ordinary cases. */
async function work(who, filter, answer) {
  const seen = [];
  for (let task; ([task] = await next(who, filter)), task;) {
    if (golds.has(task.id)) expect(task).toEqual({ ...golds.get(task.id).task, labels: task.labels });
    else seen.push(task);
    await accept(who, task, answer(task));
  }
  return seen;
}

const careful = (task) => golds.get(task.id)?.annotation ?? task.annotation;
const recordOf = async (who) =>
  (await curator.json('GET', '/api/curate/reviewers')).find(({ id }) => id === who.id);

it('counts reviewers once they pass, their earlier votes included', async () => {
  const filter = await addCases(curator, 12);
  const [one, two] = [await site.signIn('reviewer-1'), await site.signIn('reviewer-2')];
  const [first] = await work(one, filter, careful);
  await work(two, filter, careful);
  expect(await recordOf(two)).toMatchObject({ counts: true });
  expect((await detailOf(curator, first)).state).toBe('accepted');
});

it.each([
  ['write nonsense', (task) => withProperty(task, 'P18')],
  ['confirm everything', (task) => task.annotation],
])('lets two throwaway accounts that %s decide nothing', async (_, answer) => {
  const filter = await addCases(curator, 12);
  const [one, two] = [await site.signIn('throwaway-1'), await site.signIn('throwaway-2')];
  await work(one, filter, answer);
  const tasks = await work(two, filter, answer);
  expect(await recordOf(two)).toMatchObject({ counts: false, gold: { seen: 4 } });
  for (const task of tasks) expect((await detailOf(curator, task)).state).toBe('imported');
  for (const { task, annotation } of golds.values())
    expect((await detailOf(curator, task)).accepted).toEqual(annotation);
});

it('stops counting a trusted reviewer who fails', async () => {
  const careless = await site.signIn('reviewer-3', { trusted: true });
  const [first] = await work(careless, await addCases(curator, 12), (task) => task.annotation);
  expect(await detailOf(curator, first)).toMatchObject({
    state: 'imported',
    reviews: [{ status: 'uncounted' }],
  });
});

it('keeps gold to decided cases', async () => {
  const [task] = await next(curator, await addCases(curator, 1));
  const mark = () => curator.send('PUT', `/api/curate/cases/${task.id}/gold`, { gold: true });
  expect((await mark()).status).toBe(409);
  await curator.json('POST', '/api/curate/rulings', {
    key: randomUUID(),
    caseId: task.id,
    verdict: 'reject',
    reason: 'other',
  });
  expect(await (await mark()).json()).toMatchObject({ gold: true, state: 'rejected' });
  for (const { id } of (await detailOf(curator, task)).reviews)
    await curator.json('POST', `/api/curate/reviews/${id}/revert`);
  expect(await detailOf(curator, task)).toMatchObject({ gold: false, state: 'imported' });
});

const ROUTES = {
  reviewer: `POST review/next, POST review/reviews, POST review/undo, POST review/comments, POST review/preview,
    GET review/recent, GET review/cases/0, GET review/sources, GET review/search, GET review/labels, GET review/readings`,
  curator: `GET curate/cases, GET curate/cases/0, PUT curate/cases/0/gold, POST curate/rulings, GET curate/reviewers,
    POST curate/reviews/0/revert, POST curate/reviewers/0/revert, GET curate/settings, POST curate/names,
    POST curate/cases, POST curate/predictions`,
  admin: 'PUT curate/settings',
};

it('opens each route to its role and those above, and to nobody else', async () => {
  const callers = [site.visitor(), await site.signIn('reviewer-4'), curator, await site.admin()];
  for (const [level, routes] of Object.values(ROUTES).entries()) {
    for (const [method, path] of routes.split(/,\s+/).map((route) => route.split(' '))) {
      for (const [rank, who] of callers.entries()) {
        const { status } = await who.send(method, `/api/${path}`, method === 'GET' ? undefined : null);
        expect(rank === 0 ? [401] : rank <= level ? [403] : [200, 400, 404], `${path} as ${rank}`).toContain(
          status,
        );
      }
    }
  }
});
