/** A deployment's variables and secrets for accounts. A missing one closes a door and never opens one. */
import { PROVIDER_NAMES } from '../../core/accounts/api.ts';
import type { Provider } from '../../core/accounts/api.ts';

const MIN_SECRET_LENGTH = 32;
const PROVIDERS = Object.keys(PROVIDER_NAMES) as Provider[];
const IDENTITY = new RegExp(`^(${PROVIDERS.join('|')}):[1-9]\\d*$`);

type SettingName =
  | 'AUTH_SECRET'
  | 'CONTACT'
  | 'FIRST_ADMIN'
  | `${Uppercase<Provider>}_CLIENT_${'ID' | 'SECRET'}`
  | 'TURNSTILE_SITE_KEY'
  | 'TURNSTILE_SECRET';

/** wrangler.toml can give a variable any type. */
export type AccountVariables = Partial<Record<SettingName, unknown>>;

export interface Client {
  provider: Provider;
  clientId: string;
  clientSecret: string;
}

export interface SignInSettings {
  secret: string;
  /** Wikimedia asks for the operator's address in `User-Agent`. */
  contact: string;
  clients: Client[];
}

const textOf = (value: unknown): string => (typeof value === 'string' ? value.trim() : '');

function clientOf(env: AccountVariables, provider: Provider): Client & { missing: SettingName[] } {
  const prefix = provider.toUpperCase() as Uppercase<Provider>;
  const [id, secret] = [`${prefix}_CLIENT_ID`, `${prefix}_CLIENT_SECRET`] as const;
  const needed: SettingName[] = provider === 'wikimedia' ? [id, secret, 'CONTACT'] : [id, secret];
  const missing = needed.filter((name) => !textOf(env[name]));
  return { provider, clientId: textOf(env[id]), clientSecret: textOf(env[secret]), missing };
}

const clientsOf = (env: AccountVariables) => PROVIDERS.map((provider) => clientOf(env, provider));

const whatIsMissing = ({ provider, missing }: ReturnType<typeof clientOf>): string =>
  `${PROVIDER_NAMES[provider]} sign-in needs ${missing.join(', ')}.`;

export function signInSettings(env: AccountVariables): SignInSettings | { problem: string } {
  const secret = textOf(env.AUTH_SECRET);
  const clients = clientsOf(env).filter(({ missing }) => missing.length === 0);
  const causes = clients.length > 0 ? [] : clientsOf(env).map(whatIsMissing);
  if (secret.length < MIN_SECRET_LENGTH) {
    causes.unshift(`AUTH_SECRET needs ${MIN_SECRET_LENGTH} or more random characters.`);
  }
  if (causes.length > 0) return { problem: `Sign-in is not set up on this site. ${causes.join(' ')}` };
  return { secret, contact: textOf(env.CONTACT), clients };
}

export const firstAdmin = (env: AccountVariables): string => textOf(env.FIRST_ADMIN).toLowerCase();

export function turnstileSettings(
  env: AccountVariables,
): { siteKey: string; secret: string } | { problem: string } | undefined {
  const [siteKey, secret] = [textOf(env.TURNSTILE_SITE_KEY), textOf(env.TURNSTILE_SECRET)];
  if (siteKey && secret) return { siteKey, secret };
  if (!siteKey && !secret) return undefined;
  return { problem: 'Feedback is off until both TURNSTILE_SITE_KEY and TURNSTILE_SECRET are set.' };
}

/** What the operator of a deployment has still to set. */
export function settingProblems(env: AccountVariables): string[] {
  const signIn = signInSettings(env);
  const turnstile = turnstileSettings(env);
  const halfSet = clientsOf(env).filter(
    ({ clientId, clientSecret, missing }) => (clientId || clientSecret) && missing.length > 0,
  );
  return [
    ...('problem' in signIn ? [signIn.problem] : halfSet.map(whatIsMissing)),
    ...(IDENTITY.test(firstAdmin(env)) ? [] : ['FIRST_ADMIN needs a numeric id, as in github:1234.']),
    ...(turnstile && 'problem' in turnstile ? [turnstile.problem] : []),
  ];
}
