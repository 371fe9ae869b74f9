/**
 * The contract of the routes by which admins manage API keys.
 *
 *   GET    /api/keys              → ListedKey[]
 *   POST   /api/keys      NewKey  → IssuedKey
 *   DELETE /api/keys/:id          → 204
 */

/** `ask` only raises the rate limit. `datasets` also imports and exports in its issuer's name. */
export const KEY_SCOPES = ['ask', 'datasets'] as const;
export type KeyScope = (typeof KEY_SCOPES)[number];

export const MAX_KEY_NAME_LENGTH = 100;

export interface NewKey {
  /** Whom or what the key is for. */
  name: string;
  scope: KeyScope;
}

export interface ListedKey extends NewKey {
  /** It is also the key's start, and stands for the key in the logs. */
  id: string;
  issuer: string;
  createdAt: string;
}

export interface IssuedKey extends ListedKey {
  /** Given this once: only its hash is kept. */
  key: string;
}
