/**
 * The product as it is deployed, with logins and rate limits. All that the Worker fetches goes to stand-ins.
 *
 *   const site = await startDeployment();
 *   const curator = await site.signIn('curator-1', { role: 'curator' });
 *   await curator.json('POST', '/api/…', body);
 *   await curator.enter(browserContext);
 */
import { Hono } from 'hono';
import { TURNSTILE_SCRIPT } from '../../core/accounts/api.ts';
import { startProduct } from './product.ts';
import { CLIENTS, profileOf, providerStandIns } from './providers.ts';
import { turnstileStandIn } from './turnstile.ts';

const ADMIN_ID = 1;

export const VARIABLES = {
  AUTH_SECRET: 'only-for-tests-0123456789-abcdefghijklmnop',
  CONTACT: 'operator@example.org',
  FIRST_ADMIN: `github:${ADMIN_ID}`,
  GITHUB_CLIENT_ID: CLIENTS.github.id,
  GITHUB_CLIENT_SECRET: CLIENTS.github.secret,
  WIKIMEDIA_CLIENT_ID: CLIENTS.wikimedia.id,
  WIKIMEDIA_CLIENT_SECRET: CLIENTS.wikimedia.secret,
};

let visitors = 0;

/** A client with its own cookies and, for the rate limits, its own address. */
export function visitorOf(url) {
  const cookies = new Map();
  const address = `2001:db8:${(++visitors).toString(16)}::1`;
  const visitor = {
    cookies,
    headers: () => ({
      'cf-connecting-ip': address,
      cookie: [...cookies].map((pair) => pair.join('=')).join('; '),
    }),
    async fetch(path, init = {}) {
      const headers = { ...visitor.headers(), ...init.headers };
      const response = await fetch(new URL(path, url), { redirect: 'manual', ...init, headers });
      for (const line of response.headers.getSetCookie()) {
        const [, name, value] = /^([^=]+)=([^;]*)/.exec(line);
        if (value) cookies.set(name, value);
        else cookies.delete(name);
      }
      return response;
    },
    send: (method, path, body, headers = {}) =>
      visitor.fetch(path, {
        method,
        body: JSON.stringify(body),
        headers: { 'content-type': 'application/json', ...headers },
      }),
    /** The reply's JSON. Throws on an error status. */
    async json(method, path, body) {
      const response = await visitor.send(method, path, body);
      if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`);
      return response.status === 204 ? undefined : response.json();
    },
    /** Signs a Playwright browser context in as this visitor. */
    enter: (context) =>
      context.addCookies(
        [...cookies].map(([name, value]) => ({
          name,
          value,
          url: url.replace('http:', 'https:'),
          httpOnly: true,
        })),
      ),
  };
  return visitor;
}

/** `variables` add to VARIABLES, and one that is undefined is left unset. */
export async function startDeployment({ variables = {}, ...options } = {}) {
  const providers = providerStandIns();
  const turnstile = turnstileStandIn();
  const outside = new Hono({ getPath: ({ url }) => url.replace(/^https:\/([^?]+).*$/, '$1') })
    .route('/', providers.routes)
    .route('/', turnstile.routes);
  const deployment = {
    variables: JSON.parse(JSON.stringify({ ...VARIABLES, ...variables })),
    outbound: async (request) => outside.fetch(new Request(request.url, request)),
  };
  const product = await startProduct({ ...options, deployment });
  const visitor = () => visitorOf(product.url);
  let lastId = ADMIN_ID;
  let admin;

  /** The whole round trip. Returns the callback's redirect. */
  async function authorize(who, provider, profile, returnTo = '/review') {
    const { url } = await who.json('POST', '/api/account/sign-in', { provider, returnTo });
    return who.fetch(providers.authorize(url, profile));
  }

  async function signIn(name, { provider = 'github', id = ++lastId, agree = true, role, trusted } = {}) {
    const who = visitor();
    await authorize(who, provider, profileOf(provider, id, name));
    if (agree) await who.json('POST', '/api/account/agreement', { license: 'CC0-1.0' });
    const { user } = await who.json('GET', '/api/account');
    if (role || trusted) await (await site.admin()).json('PATCH', `/api/users/${user.id}`, { role, trusted });
    return Object.assign(who, { id: user.id, name, providerId: id });
  }

  /** Gives a browser context the providers' pages, which approve `profile` at once, and Turnstile's script. */
  async function standInFor(context, profile) {
    await context.route(/^https:\/\/(github\.com|meta\.wikimedia\.org)\//, (route) =>
      route.fulfill({
        status: 302,
        headers: { location: providers.authorize(route.request().url(), profile) },
      }),
    );
    await context.route(TURNSTILE_SCRIPT, (route) => {
      const tokens = JSON.stringify(Array.from({ length: 10 }, () => turnstile.token()));
      const body = `{
        const tokens = ${tokens};
        let pass;
        window.turnstile = {
          render: (_, { callback }) => ((pass = () => setTimeout(callback, 0, tokens.pop()))(), 'widget'),
          reset: () => pass(),
          remove() {},
        };
      }`;
      return route.fulfill({ contentType: 'text/javascript', body });
    });
  }

  const site = {
    ...product,
    providers,
    turnstile,
    visitor,
    authorize,
    signIn,
    standInFor,
    admin: () => (admin ??= signIn('admin-1', { id: ADMIN_ID })),
  };
  return site;
}
