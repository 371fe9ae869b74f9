import { Hono } from 'hono';
import type { App } from './env.ts';
import { askRoute } from './routes/ask.ts';
import { healthRoute } from './routes/health.ts';
import { problem, problemFor } from './routes/problem.ts';

export default new Hono<App>()
  .route('/api/ask', askRoute)
  .route('/api/health', healthRoute)
  .notFound((c) => problem(c, 404, 'There is nothing at this address.'))
  .onError(problemFor);
