/** The Worker with no accounts. */
import { Hono } from 'hono';
import type { App } from '../../../functions/env.ts';
import { askRoute } from '../../../functions/routes/ask.ts';
import { problemFor } from '../../../functions/routes/problem.ts';

export * from '../../common/workers/classes.ts';
export default new Hono<App>().route('/api/ask', askRoute).onError(problemFor);
