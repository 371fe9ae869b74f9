/**
 * The contract between the pages and the account routes. Errors are problem+json: 401 asks for a sign-in, and
 * 403 for the agreement or a higher role.
 *
 *   GET    /api/account                            → Account
 *   POST   /api/account/sign-in    SignIn          → SignInStarted
 *   POST   /api/account/agreement  Agreement       → Account
 *   POST   /api/account/sign-out                   → 204
 *   DELETE /api/account                            → 204
 *   GET    /api/users?name=&after=                 → UserPage     (curators)
 *   PATCH  /api/users/:id          UserChange      → ListedUser   (`trusted`: curators; `role`: admins)
 */

/** Each role may do all that the ones before it may. */
export const ROLES = ['reviewer', 'curator', 'admin'] as const;
export type Role = (typeof ROLES)[number];

export const hasRole = (user: { role: Role }, needed: Role): boolean =>
  ROLES.indexOf(user.role) >= ROLES.indexOf(needed);

export const PROVIDER_NAMES = { wikimedia: 'Wikimedia', github: 'GitHub' } as const;
export type Provider = keyof typeof PROVIDER_NAMES;

export interface User {
  id: string;
  name: string;
  role: Role;
  /** A curator vouches for this reviewer. */
  trusted: boolean;
}

export interface Account {
  /** `local` is `quiddity serve`: its one user is an admin, with no sign-in, sign-out or deletion. */
  mode: 'local' | 'deployed';
  /** Until `agreed`, the review routes answer 403. */
  user: ListedUser | null;
  providers: Provider[];
  /** Why nobody can sign in, in words to show. `providers` is then empty. */
  signInProblem: string | null;
  /** When set, feedback needs a Turnstile token for TURNSTILE_ACTION, in TURNSTILE_HEADER. */
  turnstileSiteKey: string | null;
}

export const TURNSTILE_HEADER = 'cf-turnstile-response';
export const TURNSTILE_ACTION = 'feedback';
export const TURNSTILE_SCRIPT = 'https://challenges.cloudflare.com/turnstile/v0/api.js?render=explicit';

export interface SignIn {
  provider: Provider;
  /** A path on this site, such as `/review`. After a failure it has `?error=CODE`: see `signInFailure`. */
  returnTo: string;
}

export interface SignInStarted {
  /** The provider's page, for `location.assign`. */
  url: string;
}

/** The code comes from the address bar, so it is never shown itself. */
export function signInFailure(code: string): string {
  if (code === 'access_denied') return 'You declined the sign-in.';
  if (code === 'unable_to_get_user_info') {
    return 'The provider did not confirm your account. Try again. A blocked account cannot sign in.';
  }
  return 'The sign-in did not succeed. Try again.';
}

export const AGREEMENT_TEXT =
  'I release my reviews and comments to the public domain under CC0 1.0. They stay public if I delete my account.';
export const LICENSE_URL = 'https://creativecommons.org/publicdomain/zero/1.0/';

export interface Agreement {
  license: 'CC0-1.0';
}

export interface ListedUser extends User {
  /** The provider and its stable id, such as `github:1234`. Empty for the local user and a deleted account. */
  identity: string;
  agreed: boolean;
}

export interface UserPage {
  /** By name. `?name=` keeps those whose name starts with it. */
  users: ListedUser[];
  /** The `?after=` of the next page. */
  next: string | null;
}

export interface UserChange {
  role?: Role;
  trusted?: boolean;
}

/** Shown in place of a deleted account's name. */
export const DELETED_NAME = 'Deleted account';
