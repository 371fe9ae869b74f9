import { Hono } from 'hono';
import * as z from 'zod/mini';
import { hasRole, ROLES } from '../../core/accounts/api.ts';
import type { ListedUser } from '../../core/accounts/api.ts';
import { InputError } from '../../core/errors.ts';
import { databaseOf } from '../db/database.ts';
import { jsonBody, limitBody } from '../routes/body.ts';
import { problem } from '../routes/problem.ts';
import { requireRole } from './access.ts';
import type { SignedIn } from './access.ts';
import { firstAdmin } from './settings.ts';
import { changeUser, findUser, listUsers } from './users.ts';

const MAX_PARAMETER_LENGTH = 255;

const CHANGE = 'The body must be a JSON object with "role", "trusted" or both.';
const ChangeBody = z
  .strictObject(
    {
      role: z.optional(z.enum(ROLES, `"role" must be one of ${ROLES.join(', ')}.`)),
      trusted: z.optional(z.boolean('"trusted" must be true or false.')),
    },
    CHANGE,
  )
  .check(z.refine((change) => Object.keys(change).length > 0, CHANGE));

export const userRoutes = new Hono<SignedIn>()
  .use(requireRole('curator'))
  .get('/', async (c) => {
    const { name = '', after = '' } = c.req.query();
    if (Math.max(name.length, after.length) > MAX_PARAMETER_LENGTH) {
      throw new InputError(`"name" and "after" take at most ${MAX_PARAMETER_LENGTH} characters.`);
    }
    return c.json(await listUsers(databaseOf(c.env), name, after));
  })
  .patch('/:id', limitBody(4), async (c) => {
    const change = await jsonBody(c, ChangeBody);
    if (change.role && !hasRole(c.var.user, 'admin')) return problem(c, 403, 'Only admins may change roles.');
    const user = await findUser(databaseOf(c.env), c.req.param('id'));
    if (!user) return problem(c, 404, 'There is no such user.');
    if (change.role && change.role !== user.role) {
      if (user.id === c.var.user.id) return problem(c, 409, 'Another admin must change your role.');
      if (!user.identity) return problem(c, 409, 'A deleted account cannot have a role.');
      if (user.identity === firstAdmin(c.env) && change.role !== 'admin') {
        return problem(c, 409, 'FIRST_ADMIN names this user. Change that setting first.');
      }
    }
    await changeUser(c.env, user.id, change);
    return c.json({ ...user, ...change } satisfies ListedUser);
  });
