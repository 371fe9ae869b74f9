/** Where the two providers are, and what is kept of their profiles: a stable id and a user name. */
import * as z from 'zod/mini';
import type { Provider } from '../../core/accounts/api.ts';

const DEADLINE_MS = 10_000;
const MAX_NAME_LENGTH = 255;
const WIKIMEDIA = 'https://meta.wikimedia.org/w/rest.php/oauth2';

// Wikimedia gives the id 0 to every account that has no central one.
const Subject = z.pipe(
  z.pipe(z.union([z.string(), z.int()]), z.transform(String)),
  z.string().check(z.regex(/^[1-9]\d{0,19}$/)),
);
const Name = z.string().check(z.minLength(1), z.maxLength(MAX_NAME_LENGTH));

export interface Profile {
  subject: string;
  name: string;
}

interface Endpoints {
  authorizationUrl: string;
  tokenUrl: string;
  profileUrl: string;
  /** The least that each offers, which leaves out the email address. */
  scopes: string[];
  profile: z.ZodMiniType<Profile>;
}

export const ENDPOINTS: Record<Provider, Endpoints> = {
  github: {
    authorizationUrl: 'https://github.com/login/oauth/authorize',
    tokenUrl: 'https://github.com/login/oauth/access_token',
    profileUrl: 'https://api.github.com/user',
    scopes: [],
    profile: z.pipe(
      z.object({ id: Subject, login: Name }),
      z.transform(({ id, login }) => ({ subject: id, name: login })),
    ),
  },
  wikimedia: {
    authorizationUrl: `${WIKIMEDIA}/authorize`,
    tokenUrl: `${WIKIMEDIA}/access_token`,
    profileUrl: `${WIKIMEDIA}/resource/profile`,
    scopes: ['mwoauth-authonly'],
    profile: z.pipe(
      z.object({ sub: Subject, username: Name, blocked: z.optional(z.literal(false)) }),
      z.transform(({ sub, username }) => ({ subject: sub, name: username })),
    ),
  },
};

/** Undefined when the provider fails, or the account is blocked, hidden or without an id. */
export async function fetchProfile(
  provider: Provider,
  accessToken: string,
  userAgent: string,
): Promise<Profile | undefined> {
  const { profileUrl, profile } = ENDPOINTS[provider];
  try {
    const response = await fetch(profileUrl, {
      headers: {
        accept: 'application/json',
        authorization: `Bearer ${accessToken}`,
        'user-agent': userAgent,
      },
      signal: AbortSignal.timeout(DEADLINE_MS),
    });
    if (!response.ok) throw new Error(`status ${response.status}`);
    return profile.safeParse(await response.json()).data;
  } catch (error) {
    console.error(`No profile from ${provider}: ${(error as Error).message}`);
    return undefined;
  }
}
