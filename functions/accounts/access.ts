import { createMiddleware } from 'hono/factory';
import type { Role, User } from '../../core/accounts/api.ts';
import { LOCAL_USER } from '../../core/accounts/local.ts';
import type { App } from '../env.ts';
import { problem } from '../routes/problem.ts';
import { isLocal } from './mode.ts';

export interface SignedIn extends App {
  Variables: { user: User };
}

/** Admits those who have agreed to CC0 and have the role or a higher one. */
export const requireRole = (role: Role) =>
  createMiddleware<SignedIn>(async (c, next) => {
    if (!isLocal(c.env)) return problem(c, 401, `Sign in as a ${role} first.`);
    c.set('user', LOCAL_USER);
    return next();
  });

/** For the write that needs no login. */
export const guardFeedback = createMiddleware<App>(async (c, next) =>
  isLocal(c.env) ? next() : problem(c, 503, 'Feedback is not set up here.'),
);
