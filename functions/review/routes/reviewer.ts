import { Hono } from 'hono';
import type { NextReply, SourcesReply } from '../../../core/review/api.ts';
import { requireRole } from '../../accounts/access.ts';
import type { SignedIn } from '../../accounts/access.ts';
import { checked, jsonBody, limitBody } from '../../routes/body.ts';
import { servicesFor } from '../../routes/services.ts';
import { lexiconOf } from '../../lexicon/live.ts';
import { otherReadings } from '../predict.ts';
import { preview } from '../preview.ts';
import { leaseNext } from '../queue.ts';
import { sources } from '../schema.ts';
import { search } from '../search.ts';
import { storeOf } from '../store.ts';
import { comment, recentWork, submit, undo } from '../submit.ts';
import { openTask, tasksOf } from '../tasks.ts';
import * as input from './input.ts';
import { withStarterCases } from './starter.ts';

export const reviewerRoutes = new Hono<SignedIn>()
  .use(requireRole('reviewer'), limitBody(32), withStarterCases)
  .post('/next', async (c) => {
    const rows = await leaseNext(storeOf(c.env), c.var.user, await jsonBody(c, input.Next));
    return c.json({ tasks: await tasksOf(lexiconOf(c.env), rows) } satisfies NextReply);
  })
  .post('/reviews', async (c) => {
    await submit(storeOf(c.env), c.var.user, await jsonBody(c, input.Review));
    return c.body(null, 204);
  })
  .post('/undo', async (c) => {
    const store = storeOf(c.env);
    const caseId = await undo(store, c.var.user, (await jsonBody(c, input.Undo)).key);
    return c.json(await openTask(store, lexiconOf(c.env), c.var.user, caseId));
  })
  .post('/comments', async (c) => {
    await comment(storeOf(c.env), c.var.user, await jsonBody(c, input.Comment));
    return c.body(null, 204);
  })
  .post('/preview', async (c) => {
    const { annotation } = await jsonBody(c, input.Previewed);
    return c.json(await preview(c.env, c.var.user.id, annotation));
  })
  .get('/recent', async (c) => c.json(await recentWork(storeOf(c.env), c.var.user)))
  .get('/cases/:id', async (c) => {
    const id = checked(input.Id, c.req.param('id'));
    return c.json(await openTask(storeOf(c.env), lexiconOf(c.env), c.var.user, id));
  })
  .get('/sources', async (c) =>
    c.json((await storeOf(c.env).db.select().from(sources).orderBy(sources.name)) satisfies SourcesReply),
  )
  .get('/search', async (c) => {
    const { q, type } = checked(input.Search, c.req.query());
    return c.json(await search(lexiconOf(c.env), q, type));
  })
  .get('/labels', async (c) => {
    const ids = checked(input.LabelIds, (c.req.query('ids') ?? '').split(',').filter(Boolean));
    return c.json(Object.fromEntries(await lexiconOf(c.env).entries(ids)));
  })
  .get('/readings', async (c) => {
    const { q } = checked(input.Question, c.req.query());
    return c.json(await otherReadings(await servicesFor(c), q));
  });
