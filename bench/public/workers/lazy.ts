/** Asking, accounts and the public API, as the product loads them. */
import { Hono } from 'hono';
import { accountRoutes } from '../../../functions/accounts/account-routes.ts';
import type { App } from '../../../functions/env.ts';
import { guards } from '../../../functions/public/guards.ts';
import { keyRoutes } from '../../../functions/public/key-routes.ts';
import { publicRoutes } from '../../../functions/public/routes.ts';
import askOnly from '../../accounts/workers/ask-only.ts';

export * from '../../common/workers/classes.ts';
export default new Hono<App>()
  .route('/', guards)
  .route('/', askOnly)
  .route('/', publicRoutes)
  .route('/api/keys', keyRoutes)
  .route('/api', accountRoutes);
