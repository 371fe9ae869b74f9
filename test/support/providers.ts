/** Stand-ins for GitHub's and Wikimedia's OAuth servers, with the quirks that their documentation gives. */
import { createHash, randomUUID } from 'node:crypto';
import { Hono } from 'hono';

export const CLIENTS = {
  github: { id: 'github-client', secret: 'github-secret' },
  wikimedia: { id: 'wikimedia-client', secret: 'wikimedia-secret' },
};

const WIKIMEDIA = '/meta.wikimedia.org/w/rest.php/oauth2';

/** What each provider says of an account. Both give more than Quiddity should keep. */
export const profileOf = (provider, id, name) =>
  provider === 'github'
    ? { id, login: name, name: null, email: 'private@example.org', avatar_url: 'https://example.org/a.png' }
    : {
        sub: String(id),
        username: name,
        editcount: 12,
        email_verified: true,
        blocked: false,
        groups: ['*', 'user'],
      };

export function providerStandIns() {
  const grants = new Map();
  const tokens = new Map();

  /** Returns an access token, or what was wrong. A code is good once. */
  function exchange(provider, form) {
    const grant = grants.get(form.code);
    grants.delete(form.code);
    if (form.client_id !== CLIENTS[provider].id || form.client_secret !== CLIENTS[provider].secret) {
      return { fault: 'client' };
    }
    const challenge = createHash('sha256')
      .update(form.code_verifier ?? '')
      .digest('base64url');
    const isRight =
      grant?.provider === provider &&
      grant.redirect_uri === form.redirect_uri &&
      grant.code_challenge === challenge;
    if (!isRight) return { fault: 'code' };
    const token = `provider-token-${randomUUID()}`;
    tokens.set(token, grant.profile);
    return { token };
  }

  function profile(c) {
    const found = tokens.get(c.req.header('authorization')?.replace('Bearer ', ''));
    if (!found) return c.json({ message: 'Bad credentials' }, 401);
    return found instanceof Response ? found : c.json(found);
  }

  const routes = new Hono()
    .use('/meta.wikimedia.org/*', async (c, next) =>
      /\(.+@.+\)/.test(c.req.header('user-agent') ?? '') ? next() : c.text('Please set a user-agent.', 403),
    )
    .post(`${WIKIMEDIA}/access_token`, async (c) => {
      const form = await c.req.parseBody();
      if (form.grant_type !== 'authorization_code') return c.json({ error: 'unsupported_grant_type' }, 400);
      const { token, fault } = exchange('wikimedia', form);
      if (fault)
        return fault === 'client'
          ? c.json({ error: 'invalid_client' }, 401)
          : c.json({ error: 'invalid_grant' }, 400);
      return c.json({
        token_type: 'Bearer',
        expires_in: 14400,
        access_token: token,
        refresh_token: `${token}-refresh`,
      });
    })
    .get(`${WIKIMEDIA}/resource/profile`, profile)
    .post('/github.com/login/oauth/access_token', async (c) => {
      const { token, fault } = exchange('github', await c.req.parseBody());
      // Errors too have status 200, and the reply is a form unless JSON was asked for.
      const reply = fault
        ? { error: fault === 'client' ? 'incorrect_client_credentials' : 'bad_verification_code' }
        : { access_token: token, token_type: 'bearer', scope: '' };
      return c.req.header('accept') === 'application/json'
        ? c.json(reply)
        : c.text(String(new URLSearchParams(reply)));
    })
    .get('/api.github.com/user', (c) =>
      c.req.header('user-agent') ? profile(c) : c.text('No User-Agent.', 403),
    );

  return {
    routes,
    /**
     * The provider's page: returns where it sends the visitor back to. With no `profile` they decline.
     * A Response as `profile` is what the profile's address then answers.
     */
    authorize(url, profile) {
      const { origin, pathname, searchParams } = new URL(url);
      const query = Object.fromEntries(searchParams);
      const provider = {
        'https://github.com/login/oauth/authorize': 'github',
        [`https:/${WIKIMEDIA}/authorize`]: 'wikimedia',
      }[origin + pathname];
      const isValid =
        query.client_id === CLIENTS[provider]?.id &&
        query.response_type === 'code' &&
        query.code_challenge_method === 'S256';
      if (!isValid) throw new Error(`The provider would refuse ${url}`);
      const code = randomUUID();
      grants.set(code, { ...query, provider, profile });
      const outcome = profile ? { code } : { error: 'access_denied' };
      return `${query.redirect_uri}?${new URLSearchParams({ ...outcome, state: query.state })}`;
    },
  };
}
