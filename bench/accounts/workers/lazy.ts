/** Asking and accounts, as the product loads them. */
import { Hono } from 'hono';
import { accountRoutes } from '../../../functions/accounts/account-routes.ts';
import { guardOrigin } from '../../../functions/accounts/origin.ts';
import type { App } from '../../../functions/env.ts';
import askOnly from './ask-only.ts';

export * from '../../common/workers/classes.ts';
export default new Hono<App>().use(guardOrigin).route('/', askOnly).route('/api', accountRoutes);
