/** core/export/api.ts describes these routes. */
import { eq } from 'drizzle-orm';
import { Hono } from 'hono';
import type { Context } from 'hono';
import * as z from 'zod/mini';
import type { Run } from '../../core/export/api.ts';
import { requireRole } from '../accounts/access.ts';
import type { SignedIn } from '../accounts/access.ts';
import { databaseOf } from '../db/database.ts';
import { Id } from '../review/routes/input.ts';
import { found, storeOf } from '../review/store.ts';
import { checked, jsonBody, limitBody } from '../routes/body.ts';
import { startExport } from './runs.ts';
import { exportRuns } from './schema.ts';
import { withdrawVersion } from './versions.ts';
import { setWithdrawn, withdrawalOf } from './withdrawals.ts';

const Withdrawal = z.object({ withdrawn: z.boolean() });

const idOf = (c: Context): number => checked(Id, c.req.param('id'));

export const exportRoutes = new Hono<SignedIn>()
  .use(requireRole('admin'), limitBody(1))
  .post('/', async (c) => c.json(await startExport(c.env)))
  .get('/runs/:id', async (c) => {
    const [run] = await databaseOf(c.env)
      .select()
      .from(exportRuns)
      .where(eq(exportRuns.id, idOf(c)));
    const { id, status, stage, version, error } = found(run, 'export');
    return c.json({ id, status, stage, version, error } satisfies Run);
  })
  .delete('/versions/:version', async (c) => {
    await withdrawVersion(databaseOf(c.env), c.env.DATASETS, c.req.param('version'));
    return c.body(null, 204);
  })
  .get('/cases/:id', async (c) => c.json(await withdrawalOf(storeOf(c.env), idOf(c))))
  .put('/cases/:id', async (c) => {
    const withdrawal = await jsonBody(c, Withdrawal);
    await setWithdrawn(storeOf(c.env), c.var.user, idOf(c), withdrawal.withdrawn);
    return c.json(withdrawal);
  });
