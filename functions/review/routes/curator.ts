import { eq } from 'drizzle-orm';
import { Hono } from 'hono';
import type { Context } from 'hono';
import { MAX_BATCH_KILOBYTES } from '../../../core/review/batch.ts';
import { requireRole } from '../../accounts/access.ts';
import type { SignedIn } from '../../accounts/access.ts';
import { checked, jsonBody, limitBody } from '../../routes/body.ts';
import { servicesFor } from '../../routes/services.ts';
import { caseDetail, listCases, markGold, readSettings, revert, writeSettings } from '../curate.ts';
import { saveCases, saveCleanings } from '../intake.ts';
import { lexiconOf } from '../../lexicon/live.ts';
import { predictNext } from '../predict.ts';
import { listReviewers } from '../reviewers.ts';
import { reviews } from '../schema.ts';
import { storeOf } from '../store.ts';
import { submit } from '../submit.ts';
import * as input from './input.ts';
import { withStarterCases } from './starter.ts';

const idOf = (c: Context): number => checked(input.Id, c.req.param('id'));

const showCase = async (c: Context<SignedIn>, id: number): Promise<Response> =>
  c.json(await caseDetail(storeOf(c.env), lexiconOf(c.env), id));

export const curatorRoutes = new Hono<SignedIn>()
  .use(requireRole('curator'), limitBody(MAX_BATCH_KILOBYTES), withStarterCases)
  .get('/cases', async (c) =>
    c.json(await listCases(storeOf(c.env), checked(input.CaseSearch, c.req.query()))),
  )
  .get('/cases/:id', (c) => showCase(c, idOf(c)))
  .put('/cases/:id/gold', async (c) => {
    await markGold(storeOf(c.env), c.var.user, idOf(c), (await jsonBody(c, input.Gold)).gold);
    return showCase(c, idOf(c));
  })
  .post('/rulings', async (c) => {
    const ruling = await jsonBody(c, input.Ruling);
    await submit(storeOf(c.env), c.var.user, ruling, true);
    return showCase(c, ruling.caseId);
  })
  .get('/reviewers', async (c) => c.json(await listReviewers(storeOf(c.env))))
  .post('/reviews/:id/revert', async (c) =>
    c.json({ reverted: await revert(storeOf(c.env), c.var.user, eq(reviews.id, idOf(c))) }),
  )
  .post('/reviewers/:id/revert', async (c) =>
    c.json({ reverted: await revert(storeOf(c.env), c.var.user, eq(reviews.reviewer, c.req.param('id'))) }),
  )
  .get('/settings', async (c) => c.json(await readSettings(storeOf(c.env))))
  .put('/settings', requireRole('admin'), async (c) => {
    const settings = await jsonBody(c, input.Settings);
    await writeSettings(storeOf(c.env), settings);
    return c.json(settings);
  })
  .post('/names', async (c) =>
    c.json([...(await lexiconOf(c.env).names((await jsonBody(c, input.NamedIds)).ids))]),
  )
  .post('/cases', async (c) => c.json(await saveCases(storeOf(c.env), await jsonBody(c, input.Batch))))
  .post('/cleanings', async (c) => {
    const cleanings = await jsonBody(c, input.Cleanings);
    await saveCleanings(storeOf(c.env), cleanings.counts);
    return c.json(cleanings);
  })
  .post('/predictions', async (c) => {
    const { after } = await jsonBody(c, input.Predictions);
    return c.json(await predictNext(storeOf(c.env), await servicesFor(c), after));
  });
