/** Who may use a route. */
import type { Context } from 'hono';
import { createMiddleware } from 'hono/factory';
import { HTTPException } from 'hono/http-exception';
import { hasRole, TURNSTILE_HEADER } from '../../core/accounts/api.ts';
import type { ListedUser, Role, User } from '../../core/accounts/api.ts';
import type { App } from '../env.ts';
import { presentedKey } from '../public/keys.ts';
import { problem } from '../routes/problem.ts';
import { isLocal } from './mode.ts';
import { limitRate, networkOf } from './rate.ts';
import { currentUser } from './session.ts';
import { signInSettings, turnstileSettings } from './settings.ts';
import { checkTurnstile } from './turnstile.ts';

export interface SignedIn extends App {
  Variables: { user: User };
}

/** Whoever is signed in, with or without the agreement. */
export async function signedInUser<E extends App>(c: Context<E>): Promise<ListedUser> {
  c.header('cache-control', 'no-store');
  const user = await currentUser(c);
  if (!user) {
    const settings = signInSettings(c.env);
    throw new HTTPException(401, { message: 'problem' in settings ? settings.problem : 'Sign in first.' });
  }
  if (!isLocal(c.env)) await limitRate(c, 'USER_LIMIT', user.id);
  return user;
}

/** What `quiddity dataset import` and `export` call. A key opens nothing else that needs a login. */
const DATASET_ROUTES = [
  /^POST \/api\/curate\/(names|cases|cleanings|predictions)$/,
  /^(POST \/api\/exports|GET \/api\/exports\/runs\/\d+)$/,
];

/** A `datasets` key acts for the admin who issued it, for as long as they are one. */
async function keyIssuer(c: Context<SignedIn>): Promise<User | undefined> {
  const key = isLocal(c.env) ? undefined : await presentedKey(c);
  if (!key) return undefined;
  c.header('cache-control', 'no-store');
  const refuse = (message: string) => new HTTPException(403, { message });
  if (!DATASET_ROUTES.some((route) => route.test(`${c.req.method} ${c.req.path}`)))
    throw refuse('This needs a sign-in, not a key.');
  if (key.scope !== 'datasets') throw refuse('This key is only for asking. Use one for datasets.');
  if (!hasRole(key.issuer, 'admin')) throw refuse('The issuer of this key is no longer an admin.');
  return key.issuer;
}

/** Admits those who have agreed to CC0 and have the role or a higher one. */
export const requireRole = (needed: Role) =>
  createMiddleware<SignedIn>(async (c, next) => {
    // A route may ask for more than its group did.
    let user = (c.get('user') as User | undefined) ?? (await keyIssuer(c));
    if (!user) {
      const { id, name, role, trusted, agreed } = await signedInUser(c);
      if (!agreed) return problem(c, 403, 'Agree to release your work as CC0 first.');
      user = { id, name, role, trusted };
    }
    c.set('user', user);
    return hasRole(user, needed) ? next() : problem(c, 403, `Only ${needed}s may do this.`);
  });

/** For the write that needs no login. */
export const guardFeedback = createMiddleware<App>(async (c, next) => {
  if (isLocal(c.env)) return next();
  await limitRate(c, 'FEEDBACK_LIMIT', networkOf(c));
  const turnstile = turnstileSettings(c.env);
  if (turnstile && 'problem' in turnstile) return problem(c, 503, turnstile.problem);
  if (turnstile)
    await checkTurnstile(turnstile.secret, c.req.header(TURNSTILE_HEADER), new URL(c.req.url).hostname);
  return next();
});
