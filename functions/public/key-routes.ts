/** core/accounts/keys.ts describes these routes. */
import { Hono } from 'hono';
import * as z from 'zod/mini';
import { KEY_SCOPES, MAX_KEY_NAME_LENGTH } from '../../core/accounts/keys.ts';
import { requireRole } from '../accounts/access.ts';
import type { SignedIn } from '../accounts/access.ts';
import { databaseOf } from '../db/database.ts';
import { jsonBody, limitBody } from '../routes/body.ts';
import { problem } from '../routes/problem.ts';
import { issueKey, listKeys, revokeKey } from './keys.ts';
import { apiKeys } from './schema.ts';

const MAX_KEYS = 1000;

const NAME = `"name" must be a text of 1 to ${MAX_KEY_NAME_LENGTH} characters.`;
const NewKey = z.object(
  {
    name: z.string(NAME).check(z.trim(), z.minLength(1, NAME), z.maxLength(MAX_KEY_NAME_LENGTH, NAME)),
    scope: z._default(z.enum(KEY_SCOPES, `"scope" must be ${KEY_SCOPES.join(' or ')}.`), 'ask'),
  },
  'The body must be a JSON object with a "name".',
);

export const keyRoutes = new Hono<SignedIn>()
  .use(requireRole('admin'))
  .get('/', async (c) => c.json(await listKeys(databaseOf(c.env))))
  .post('/', limitBody(4), async (c) => {
    const fields = await jsonBody(c, NewKey);
    const database = databaseOf(c.env);
    if ((await database.$count(apiKeys)) >= MAX_KEYS)
      return problem(c, 409, `There are ${MAX_KEYS} keys already. Revoke one first.`);
    return c.json(await issueKey(database, c.var.user, fields));
  })
  .delete('/:id', async (c) =>
    (await revokeKey(databaseOf(c.env), c.req.param('id')))
      ? c.body(null, 204)
      : problem(c, 404, 'There is no such key.'),
  );
