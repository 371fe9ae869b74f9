/** core/review/api.ts describes these routes. */
import { Hono } from 'hono';
import { guardFeedback } from '../../accounts/access.ts';
import type { App } from '../../env.ts';
import { jsonBody, limitBody } from '../../routes/body.ts';
import { servicesFor } from '../../routes/services.ts';
import { saveFeedback } from '../intake.ts';
import { lexiconOf } from '../../lexicon/live.ts';
import { progressOf } from '../progress.ts';
import { storeOf } from '../store.ts';
import { curatorRoutes } from './curator.ts';
import { Feedback } from './input.ts';
import { reviewerRoutes } from './reviewer.ts';
import { withStarterCases } from './starter.ts';

export const reviewRoutes = new Hono<App>()
  .route('/review', reviewerRoutes)
  .route('/curate', curatorRoutes)
  .get('/progress', withStarterCases, async (c) => c.json(await progressOf(storeOf(c.env), lexiconOf(c.env))))
  .post('/feedback', guardFeedback, limitBody(16), async (c) => {
    const feedback = await jsonBody(c, Feedback);
    await saveFeedback(storeOf(c.env), await servicesFor(c), feedback);
    return c.body(null, 204);
  });
