const bytes = (text: string): Uint8Array => new TextEncoder().encode(text);

/** HMAC-SHA-256 in base64. */
export async function signatureOf(secret: string, text: string): Promise<string> {
  const key = await crypto.subtle.importKey('raw', bytes(secret), { name: 'HMAC', hash: 'SHA-256' }, false, [
    'sign',
  ]);
  return new Uint8Array(await crypto.subtle.sign('HMAC', key, bytes(text))).toBase64();
}

/** The value in better-auth's `value.signature`. Hono's signed cookies have another format. */
export async function signedValue(secret: string, cookie: string): Promise<string | undefined> {
  const [value = ''] = cookie.split('.');
  const [given, expected] = [bytes(cookie), bytes(`${value}.${await signatureOf(secret, value)}`)];
  return given.length === expected.length && crypto.subtle.timingSafeEqual(given, expected)
    ? value
    : undefined;
}
