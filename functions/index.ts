import { Hono } from 'hono';
import { accountRoutes } from './accounts/account-routes.ts';
import { userRoutes } from './accounts/user-routes.ts';
import type { App } from './env.ts';
import { exportRoutes } from './exports/admin-routes.ts';
import { downloadRoutes } from './exports/download-routes.ts';
import { guards } from './public/guards.ts';
import { keyRoutes } from './public/key-routes.ts';
import { publicRoutes } from './public/routes.ts';
import { reviewRoutes } from './review/routes/index.ts';
import { askRoute } from './routes/ask.ts';
import { healthRoute } from './routes/health.ts';
import { problem, problemFor } from './routes/problem.ts';

export default new Hono<App>()
  .route('/', guards)
  .route('/api/ask', askRoute)
  .route('/api/health', healthRoute)
  .route('/', publicRoutes)
  .route('/api/keys', keyRoutes)
  .route('/api', accountRoutes)
  .route('/api/users', userRoutes)
  .route('/api', reviewRoutes)
  .route('/api/datasets', downloadRoutes)
  .route('/api/exports', exportRoutes)
  // Locally the pages come through the Worker too, so that they are guarded.
  .notFound((c) =>
    c.req.path.startsWith('/api/')
      ? problem(c, 404, 'There is nothing at this address.')
      : c.env.ASSETS.fetch(c.req.raw),
  )
  .onError(problemFor);
