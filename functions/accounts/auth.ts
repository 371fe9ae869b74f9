/** better-auth, which runs the sign-in and opens the session. It is large: import this file only with `import()`. */
import { drizzleAdapter } from '@better-auth/drizzle-adapter';
import { betterAuth } from 'better-auth/minimal';
import { genericOAuth } from 'better-auth/plugins/generic-oauth';
import type { GenericOAuthConfig } from 'better-auth/plugins/generic-oauth';
import type { Database } from '../db/database.ts';
import { faultOf } from '../public/log.ts';
import { enrol, loginEmail } from './enrolment.ts';
import { ENDPOINTS, fetchProfile } from './providers.ts';
import { logins, providerAccounts, sessions } from './schema.ts';
import { SESSION_COOKIE, SESSION_SECONDS } from './session.ts';
import type { Client, SignInSettings } from './settings.ts';

/** The provider's tokens are needed once, to read the profile. */
const NO_TOKENS = {
  accessToken: undefined,
  accessTokenExpiresAt: undefined,
  refreshToken: undefined,
  refreshTokenExpiresAt: undefined,
  idToken: undefined,
  scope: undefined,
};

/** The library's own logger prints a sign-in's state, and a failed query with its session token. */
function logSignIn(level: string, message: unknown, ...details: unknown[]): void {
  const signIn = /^[a-z ._]{1,80}$/i.test(`${message}`) ? message : undefined;
  console.error(JSON.stringify({ level, signIn, fault: [message, ...details].flatMap(faultOf) }));
}

export function createAuth(database: Database, settings: SignInSettings, origin: string) {
  const { secret, contact, clients } = settings;
  const userAgent = `Quiddity/1.0 (${[origin, contact].filter(Boolean).join('; ')})`;

  const configOf = ({ provider, clientId, clientSecret }: Client): GenericOAuthConfig => ({
    providerId: provider,
    clientId,
    clientSecret,
    authorizationUrl: ENDPOINTS[provider].authorizationUrl,
    tokenUrl: ENDPOINTS[provider].tokenUrl,
    scopes: ENDPOINTS[provider].scopes,
    authorizationHeaders: { 'user-agent': userAgent },
    async getUserInfo({ accessToken }) {
      // GitHub refuses a code with status 200 and no token.
      const profile = accessToken && (await fetchProfile(provider, accessToken, userAgent));
      if (!profile) return null;
      const identity = `${provider}:${profile.subject}`;
      await enrol(database, secret, identity, profile.name);
      return { id: profile.subject, name: identity, email: loginEmail(identity), emailVerified: false };
    },
  });

  return betterAuth({
    baseURL: origin,
    secret,
    database: drizzleAdapter(database, {
      provider: 'sqlite',
      schema: { user: logins, session: sessions, account: providerAccounts },
    }),
    plugins: [genericOAuth({ config: clients.map(configOf) })],
    session: { expiresIn: SESSION_SECONDS },
    account: {
      accountLinking: { enabled: false },
      updateAccountOnSignIn: false,
      // In a cookie, so that a stranger who starts a sign-in writes nothing.
      storeStateStrategy: 'cookie',
    },
    databaseHooks: {
      account: { create: { before: async () => ({ data: NO_TOKENS }) } },
      session: { create: { before: async () => ({ data: { ipAddress: undefined, userAgent: undefined } }) } },
    },
    onAPIError: { errorURL: '/review' },
    logger: { log: logSignIn },
    rateLimit: { enabled: false },
    advanced: {
      // `__Host-` is stricter than the library's `__Secure-`: a sibling subdomain cannot set such a cookie.
      useSecureCookies: false,
      defaultCookieAttributes: { secure: true },
      cookies: { session_token: { name: SESSION_COOKIE }, oauth_state: { name: '__Host-quiddity-sign-in' } },
      // The tables have no columns for what is never kept.
      database: { validateSchema: false },
    },
  });
}
