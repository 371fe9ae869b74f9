import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { startDeployment } from '../support/deployment.ts';
import { accept, addCases, detailOf, next, send, withProperty } from './support.ts';

let site, admin, curator, one, two, three;

beforeAll(async () => {
  site = await startDeployment();
  admin = await site.admin();
  curator = await site.signIn('curator-1', { role: 'curator' });
  one = await site.signIn('reviewer-1', { trusted: true });
  two = await site.signIn('reviewer-2', { trusted: true });
  three = await site.signIn('reviewer-3', { trusted: true });
});
afterAll(() => site.close());

const stateOf = async (task) => (await detailOf(curator, task)).state;

/** One new case, which each of `reviews` (a reviewer and a property) takes from the queue and accepts. */
async function reviewedCase(...reviews) {
  const filter = await addCases(curator, 1);
  const keys = [];
  let task;
  for (const [who, property] of reviews) {
    [task] = await next(who, filter);
    keys.push(await accept(who, task, withProperty(task, property)));
  }
  return { filter, task, keys };
}

describe('deciding', () => {
  it('accepts what two reviewers agree on, however they spell it, and keeps them blind', async () => {
    const { filter, task } = await reviewedCase([one, 'P20']);
    expect(await stateOf(task)).toBe('reviewing');
    expect(await next(one, filter)).toEqual([]);
    expect(await next(two, filter)).toEqual([task]);
    const template =
      'PREFIX t: <http://www.wikidata.org/prop/direct/> select distinct ?x { <obj_7> t:P20 ?x. }';
    await accept(two, task, {
      ...task.annotation,
      template,
      slots: [{ ...task.annotation.slots[0], slot: '<obj_7>' }],
    });
    expect(await detailOf(curator, task)).toMatchObject({
      state: 'accepted',
      accepted: withProperty(task, 'P20'),
    });
    expect(await next(three, filter)).toEqual([]);
  });

  it('draws a third reviewer after a disagreement', async () => {
    const { task } = await reviewedCase([one, 'P20'], [two, 'P19'], [three, 'P20']);
    expect((await detailOf(curator, task)).accepted).toEqual(withProperty(task, 'P20'));
  });

  it('leaves three versions to a curator, who sees them in words', async () => {
    const { task, filter } = await reviewedCase([one, 'P19'], [two, 'P20'], [three, 'P27']);
    expect(await next(admin, filter)).toEqual([]);
    const { cases } = await curator.json('GET', '/api/curate/cases?state=disputed');
    expect(cases.map(({ id }) => id)).toContain(task.id);
    expect((await detailOf(curator, task)).reviews).toMatchObject([
      {
        reviewer: { name: 'reviewer-1' },
        status: 'counted',
        reading: expect.stringContaining('place of birth'),
      },
      { reviewer: { name: 'reviewer-2' }, reading: expect.stringContaining('place of death') },
      { reviewer: { name: 'reviewer-3' } },
    ]);
    const annotation = withProperty(task, 'P27');
    const ruling = { key: randomUUID(), caseId: task.id, verdict: 'accept', annotation };
    expect(await curator.json('POST', '/api/curate/rulings', ruling)).toMatchObject({
      state: 'accepted',
      accepted: annotation,
    });
  });

  it('rejects on two rejections, and undo takes one back', async () => {
    const filter = await addCases(curator, 1);
    const [[task]] = [await next(one, filter), await next(two, filter)];
    await send(one, task, { verdict: 'reject', reason: 'ambiguous' });
    const key = await send(two, task, { verdict: 'reject', reason: 'other' });
    expect(await stateOf(task)).toBe('rejected');
    for (let tries = 0; tries < 2; tries++) {
      const again = await two.json('POST', '/api/review/undo', { key });
      expect(again).toMatchObject({ id: task.id, mine: { verdict: 'reject', reason: 'other' } });
    }
    expect(await stateOf(task)).toBe('reviewing');
    expect(await next(three, filter)).toEqual([]);
    expect((await one.send('POST', '/api/review/undo', { key })).status).toBe(404);
  });

  it('counts only the last review of a reviewer who reopens a case', async () => {
    const { task } = await reviewedCase([one, 'P20']);
    const [recent] = await one.json('GET', '/api/review/recent');
    const reopened = await one.json('GET', `/api/review/cases/${recent.caseId}`);
    expect(reopened.mine.annotation).toEqual(withProperty(task, 'P20'));
    await accept(one, task, reopened.mine.annotation);
    const { state, reviews } = await detailOf(curator, task);
    expect([state, ...reviews.map(({ status }) => status)]).toEqual(['reviewing', 'replaced', 'counted']);
  });

  it('follows the setting for open cases, and leaves decided ones', async () => {
    const { task } = await reviewedCase([one, 'P20']);
    await admin.json('PUT', '/api/curate/settings', { reviewsNeeded: 1 });
    expect(await stateOf(task)).toBe('accepted');
    await admin.json('PUT', '/api/curate/settings', { reviewsNeeded: 2 });
    await accept(one, task, withProperty(task, 'P20'));
    expect(await stateOf(task)).toBe('accepted');
    expect(await curator.json('GET', '/api/curate/settings')).toEqual({ reviewsNeeded: 2 });
  });
});

describe('leases and retries', () => {
  it('gives a case to no more reviewers than it needs, when all ask at once', async () => {
    const filter = await addCases(curator, 2);
    const tasks = await Promise.all([one, two, three, curator, admin].map((who) => next(who, filter)));
    expect(Object.values(Object.groupBy(tasks.flat(), ({ id }) => id)).map(({ length }) => length)).toEqual([
      2, 2,
    ]);
  });

  it('repeats a lost reply, and prefetches past what is held', async () => {
    const filter = await addCases(curator, 4);
    const first = await next(one, filter, { count: 2 });
    expect(await next(one, filter, { count: 2 })).toEqual(first);
    const more = await next(one, filter, { count: 3, holding: first.map(({ id }) => id) });
    expect(new Set([...first, ...more].map(({ id }) => id)).size).toBe(4);
    expect(more).toHaveLength(2);
  });

  it('stores a review once however often it is sent, and refuses its key for another', async () => {
    const [task] = await next(one, await addCases(curator, 1));
    const review = { key: randomUUID(), caseId: task.id, verdict: 'accept', annotation: task.annotation };
    await Promise.all([1, 2, 3].map(() => one.json('POST', '/api/review/reviews', review)));
    const other = await one.send('POST', '/api/review/reviews', {
      ...review,
      annotation: withProperty(task, 'P20'),
    });
    expect(other.status).toBe(409);
    expect((await detailOf(curator, task)).reviews).toHaveLength(1);
  });

  it('passes a skipped case to others, and shows a comment only to its author and curators', async () => {
    const filter = await addCases(curator, 1);
    const [task] = await next(one, filter);
    const comment = { key: randomUUID(), caseId: task.id, text: '<b>Which one?</b>' };
    for (let tries = 0; tries < 2; tries++) await one.json('POST', '/api/review/comments', comment);
    await send(one, task, { verdict: 'skip' });
    expect(await next(one, filter)).toEqual([]);
    expect([...(await next(two, filter)), ...(await next(three, filter))]).toEqual([task, task]);
    expect((await one.json('GET', `/api/review/cases/${task.id}`)).comments).toEqual([comment.text]);
    expect(await detailOf(curator, task)).toMatchObject({
      state: 'imported',
      comments: [{ text: comment.text }],
    });
  });

  it('lets nobody review a case that the queue did not give them', async () => {
    const [task] = await next(one, await addCases(curator, 1));
    expect(await next(two, { source: 'none' }, { holding: [task.id] })).toEqual([]);
    await expect(accept(two, task)).rejects.toThrow('404');
    expect((await two.fetch(`/api/review/cases/${task.id}`)).status).toBe(404);
  });
});

describe('curators', () => {
  it('revert one review, or all of a reviewer, and the cases are decided anew', async () => {
    const vandal = await site.signIn('reviewer-4', { trusted: true });
    const first = await reviewedCase([vandal, 'P20'], [one, 'P20']);
    const second = await reviewedCase([vandal, 'P27'], [one, 'P19'], [two, 'P20']);
    const { reviews } = await detailOf(curator, first.task);
    expect(await curator.json('POST', `/api/curate/reviews/${reviews[1].id}/revert`)).toEqual({
      reverted: 1,
    });
    expect(await stateOf(first.task)).toBe('reviewing');
    for (const reverted of [2, 0])
      expect(await curator.json('POST', `/api/curate/reviewers/${vandal.id}/revert`)).toEqual({ reverted });
    expect([await stateOf(first.task), await stateOf(second.task)]).toEqual(['imported', 'reviewing']);
    expect((await detailOf(curator, first.task)).reviews.map(({ status }) => status)).toEqual([
      'reverted',
      'reverted',
    ]);
    expect(await next(vandal, first.filter)).toEqual([]);
  });

  it('make votes count by trust, and a deleted account keeps its corrections', async () => {
    const newcomer = await site.signIn('reviewer-5');
    const { task } = await reviewedCase([newcomer, 'P20'], [one, 'P20']);
    expect(await stateOf(task)).toBe('reviewing');
    await curator.json('PATCH', `/api/users/${newcomer.id}`, { trusted: true });
    expect(await stateOf(task)).toBe('accepted');
    await newcomer.json('DELETE', '/api/account');
    await accept(one, task, withProperty(task, 'P20'));
    const detail = await detailOf(curator, task);
    expect(detail.state).toBe('accepted');
    expect(JSON.stringify([detail, await site.visitor().json('GET', '/api/progress')])).not.toContain(
      'reviewer-5',
    );
  });
});

it('shows anyone the progress', async () => {
  const progressOf = () => site.visitor().json('GET', '/api/progress');
  const before = await progressOf();
  await reviewedCase([one, 'P551'], [two, 'P551']);
  const { states, history, agreement, corrected, contributors } = await progressOf();
  expect(states).toEqual({ ...before.states, predicted: 50, accepted: before.states.accepted + 1 });
  expect(history.at(-1).states).toEqual(states);
  expect(agreement).toMatchObject({ cases: before.agreement.cases + 1, alpha: { slots: 1 }, spanF1: 1 });
  expect(corrected.properties).toContainEqual({ id: 'P551', label: 'residence', count: 1 });
  expect(corrected.shapes[0].shape).toBe('fact');
  expect(contributors[0].name).toBe('reviewer-1');
});
