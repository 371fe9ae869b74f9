import { HTTPException } from 'hono/http-exception';
import * as z from 'zod/mini';
import { TURNSTILE_ACTION } from '../../core/accounts/api.ts';

const VERIFY_URL = 'https://challenges.cloudflare.com/turnstile/v0/siteverify';
const MAX_TOKEN_LENGTH = 2048;
const DEADLINE_MS = 5000;

const Verdict = z.object({
  success: z.boolean(),
  hostname: z.optional(z.string()),
  action: z.optional(z.string()),
  'error-codes': z._default(z.array(z.string()), []),
});

/** Undefined when it is worth asking again. A refusal may come with any status. */
async function verify(body: URLSearchParams): Promise<z.infer<typeof Verdict> | undefined> {
  const reply: unknown = await fetch(VERIFY_URL, {
    method: 'POST',
    body,
    signal: AbortSignal.timeout(DEADLINE_MS),
  })
    .then((response) => response.json())
    .catch(() => undefined);
  const { data } = Verdict.safeParse(reply);
  return data?.['error-codes'].includes('internal-error') ? undefined : data;
}

/** Passes only a token that was earned on this site, for feedback. */
export async function checkTurnstile(
  secret: string,
  token: string | undefined,
  hostname: string,
): Promise<void> {
  const refusal = new HTTPException(403, {
    message: 'The check that you are a person did not pass. Try again.',
  });
  if (!token || token.length > MAX_TOKEN_LENGTH) throw refusal;
  // A token is good once. The key makes the second attempt count as the same use.
  const body = new URLSearchParams({ secret, response: token, idempotency_key: crypto.randomUUID() });
  const verdict = (await verify(body)) ?? (await verify(body));
  if (!verdict) throw new HTTPException(503, { message: 'Turnstile cannot be reached. Try again later.' });
  if (verdict['error-codes'].includes('invalid-input-secret')) {
    throw new HTTPException(503, { message: "Turnstile does not accept this site's TURNSTILE_SECRET." });
  }
  if (!verdict.success || verdict.hostname !== hostname || verdict.action !== TURNSTILE_ACTION) throw refusal;
}
