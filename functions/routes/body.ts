import type { Context } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import type * as z from 'zod/mini';
import { InputError } from '../../core/errors.ts';
import { problem } from './problem.ts';

export const limitBody = (kilobytes: number) =>
  bodyLimit({
    maxSize: kilobytes * 1024,
    onError: (c) => problem(c, 413, `The body is over ${kilobytes} KB.`),
  });

/** The schema's own messages are the reply to bad input. */
export function checked<Output>(schema: z.ZodMiniType<Output>, input: unknown): Output {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  throw new InputError([...new Set(result.error.issues.map(({ message }) => message))].join(' '));
}

export async function jsonBody<Output>(c: Context, schema: z.ZodMiniType<Output>): Promise<Output> {
  const body: unknown = await c.req.json().catch((cause: Error) => {
    throw new InputError(`The body is not valid JSON: ${cause.message}`, { cause });
  });
  return checked(schema, body);
}
