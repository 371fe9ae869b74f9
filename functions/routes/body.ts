import type { Context } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import type * as z from 'zod/mini';
import english from 'zod/v4/locales/en.js';
import { InputError } from '../../core/errors.ts';
import { parseJson } from '../../core/text/json.ts';
import { problem } from './problem.ts';

const MAX_CAUSES = 5;

export const limitBody = (kilobytes: number) =>
  bodyLimit({
    maxSize: kilobytes * 1024,
    onError: (c) => problem(c, 413, `The body is over ${kilobytes} KB.`),
  });

const { localeError } = english();

const fieldMessage: z.core.$ZodErrorMap = (issue) =>
  `${issue.path?.length ? `"${issue.path.join('.')}": ` : ''}${localeError(issue)}.`;

/** The reply to bad input is the schema's own messages or, where it has none, the field and the cause. */
export function checked<Output>(schema: z.ZodMiniType<Output>, input: unknown): Output {
  const result = schema.safeParse(input, { error: fieldMessage });
  if (result.success) return result.data;
  throw new InputError(
    [...new Set(result.error.issues.map(({ message }) => message))].slice(0, MAX_CAUSES).join(' '),
  );
}

export async function jsonBody<Output>(c: Context, schema: z.ZodMiniType<Output>): Promise<Output> {
  const body: unknown = await c.req
    .text()
    .then(parseJson)
    .catch((cause: Error) => {
      throw new InputError(`The body is not valid JSON: ${cause.message}`, { cause });
    });
  return checked(schema, body);
}
