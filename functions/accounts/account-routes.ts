import { Hono } from 'hono';
import type { Context } from 'hono';
import { createMiddleware } from 'hono/factory';
import { HTTPException } from 'hono/http-exception';
import * as z from 'zod/mini';
import type { Account, SignInStarted } from '../../core/accounts/api.ts';
import { InputError } from '../../core/errors.ts';
import { databaseOf } from '../db/database.ts';
import type { App } from '../env.ts';
import { jsonBody, limitBody } from '../routes/body.ts';
import { signedInUser } from './access.ts';
import { deleteAccount } from './enrolment.ts';
import { isLocal } from './mode.ts';
import { limitRate, networkOf } from './rate.ts';
import { currentUser, endSession } from './session.ts';
import { signInSettings, turnstileSettings } from './settings.ts';
import type { SignInSettings } from './settings.ts';
import { recordAgreement } from './users.ts';

const MAX_PATH_LENGTH = 1000;

const SignInBody = z.object(
  {
    provider: z.string('"provider" must be a string.'),
    returnTo: z
      .string('"returnTo" must be a path on this site.')
      .check(
        z.regex(/^\/[!-~]*$/, '"returnTo" must be a path on this site.'),
        z.maxLength(MAX_PATH_LENGTH, `"returnTo" is over ${MAX_PATH_LENGTH} characters.`),
      ),
  },
  'The body must be a JSON object with a "provider" and a "returnTo".',
);

const AGREE = 'The body must be {"license": "CC0-1.0"}.';
const AgreementBody = z.object({ license: z.literal('CC0-1.0', AGREE) }, AGREE);

async function accountOf(c: Context<App>): Promise<Account> {
  c.header('cache-control', 'no-store');
  const bare = { user: await currentUser(c), providers: [], signInProblem: null, turnstileSiteKey: null };
  if (isLocal(c.env)) return { ...bare, mode: 'local' };
  const signIn = signInSettings(c.env);
  const turnstile = turnstileSettings(c.env);
  return {
    ...bare,
    mode: 'deployed',
    ...('problem' in signIn
      ? { signInProblem: signIn.problem }
      : { providers: signIn.clients.map(({ provider }) => provider) }),
    ...(turnstile && 'siteKey' in turnstile && { turnstileSiteKey: turnstile.siteKey }),
  };
}

function requireSignInSettings(c: Context<App>): SignInSettings {
  if (isLocal(c.env)) throw new HTTPException(404, { message: 'This local server has no accounts.' });
  const settings = signInSettings(c.env);
  if ('problem' in settings) throw new HTTPException(503, { message: settings.problem });
  return settings;
}

async function authFor(c: Context<App>, settings: SignInSettings) {
  await limitRate(c, 'SIGN_IN_LIMIT', networkOf(c));
  const { createAuth } = await import('./auth.ts');
  return createAuth(databaseOf(c.env), settings, new URL(c.req.url).origin);
}

/** For the routes that read the database for a cookie, and need no login. */
const limitVisitor = createMiddleware<App>(async (c, next) => {
  if (!isLocal(c.env)) await limitRate(c, 'USER_LIMIT', networkOf(c));
  return next();
});

/** Of better-auth's many routes, only the callback is reachable. */
export const accountRoutes = new Hono<App>()
  .get('/account', limitVisitor, async (c) => c.json(await accountOf(c)))
  .post('/account/sign-in', limitBody(4), async (c) => {
    const settings = requireSignInSettings(c);
    const { provider, returnTo } = await jsonBody(c, SignInBody);
    const offered: string[] = settings.clients.map((client) => client.provider);
    if (!offered.includes(provider)) throw new InputError(`"provider" must be ${offered.join(' or ')}.`);
    const auth = await authFor(c, settings);
    // As a bare path, `//host`, `/\host` and `/.//host` would lead to another site.
    const page = new URL(c.req.url).origin + returnTo;
    const { headers, response } = await auth.api.signInSocial({
      body: { provider, callbackURL: page, errorCallbackURL: page, disableRedirect: true },
      returnHeaders: true,
    });
    return c.json({ url: response.url! } satisfies SignInStarted, { headers });
  })
  .get('/auth/callback/:provider', async (c) =>
    (await authFor(c, requireSignInSettings(c))).handler(c.req.raw),
  )
  .post('/account/agreement', limitBody(4), async (c) => {
    const { id } = await signedInUser(c);
    await jsonBody(c, AgreementBody);
    await recordAgreement(databaseOf(c.env), id);
    return c.json(await accountOf(c));
  })
  .post('/account/sign-out', limitVisitor, async (c) => {
    await endSession(c);
    return c.body(null, 204);
  })
  .delete('/account', async (c) => {
    const { identity } = await signedInUser(c);
    await deleteAccount(databaseOf(c.env), requireSignInSettings(c).secret, identity);
    await endSession(c);
    return c.body(null, 204);
  });
