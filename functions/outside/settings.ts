/** Reads the Worker's variables for an optional service. A faulty one switches the service off and is named. */
import * as z from 'zod/mini';

export const httpUrlSetting = z.optional(
  z.url({ protocol: /^https?$/, error: 'must be an http or https URL' }),
);

export const wholeSetting = (least: number, most: number, usual: number) => {
  const error = `must be a whole number from ${least} to ${most}`;
  const whole = z.int(error).check(z.gte(least, error), z.lte(most, error));
  return z._default(z.pipe(z.coerce.number(error), whole), usual);
};

/** The first choice is the default. */
export const choiceSetting = <const Choices extends readonly [string, ...string[]]>(choices: Choices) =>
  z._default(z.enum(choices, `must be one of ${choices.join(', ')}`), choices[0] as never);

export const switchSetting = z._default(z.stringbool({ error: 'must be true or false' }), true);

export const tokenSetting = z.optional(
  z.string().check(z.regex(/^[!-~]+$/, 'must be printable ASCII with no spaces')),
);

export function readSettings<Schema extends z.ZodMiniObject>(
  schema: Schema,
  env: object,
): z.output<Schema> | { problem: string } {
  // wrangler.toml can give a variable any type, and an empty one counts as unset.
  const given = Object.keys(schema.shape).map((name) => [
    name,
    String((env as Record<string, unknown>)[name] ?? '').trim() || undefined,
  ]);
  const { success, data, error } = schema.safeParse(Object.fromEntries(given));
  if (success) return data;
  return { problem: error.issues.map(({ path, message }) => `${String(path[0])} ${message}.`).join(' ') };
}
