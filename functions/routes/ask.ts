import { Hono } from 'hono';
import type { Context } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { timing } from 'hono/timing';
import * as z from 'zod/mini';
import { InputError } from '../../core/errors.ts';
import { MAX_QUESTION_LENGTH } from '../../core/reply.ts';
import { codePointLength } from '../../core/text/tokens.ts';
import type { App } from '../env.ts';
import { ask } from '../pipeline/ask.ts';
import { problem } from './problem.ts';
import { servicesFor } from './services.ts';

const MAX_BODY_BYTES = 16 * 1024;

const AskBody = z.object(
  {
    question: z.string('The question is missing, or is not a string.').check(
      z.refine((text) => text.trim() !== '', 'The question is empty.'),
      z.refine(
        (text) => codePointLength(text) <= MAX_QUESTION_LENGTH,
        `The question is over ${MAX_QUESTION_LENGTH} characters.`,
      ),
    ),
    execute: z._default(z.boolean('"execute" must be true or false.'), true),
    pick: z.optional(z.string('"pick" must be the id of an alternative, as a string.')),
  },
  'The body must be a JSON object with a "question".',
);

async function answer(c: Context<App>, input: unknown): Promise<Response> {
  const { data, error } = AskBody.safeParse(input);
  if (error) throw new InputError(error.issues.map(({ message }) => message).join(' '));
  return c.json(await ask(await servicesFor(c), { ...data, question: data.question.toWellFormed() }));
}

export const askRoute = new Hono<App>()
  .use(timing())
  .get('/', (c) => {
    const { q, execute, pick } = c.req.query();
    if (q === undefined) throw new InputError('The question is missing: give it as ?q=.');
    return answer(c, { question: q, pick, execute: execute === 'true' || (execute !== 'false' && execute) });
  })
  .post(
    '/',
    bodyLimit({ maxSize: MAX_BODY_BYTES, onError: (c) => problem(c, 413, 'The body is over 16 KB.') }),
    async (c) => {
      const body: unknown = await c.req.json().catch((cause: Error) => {
        throw new InputError(`The body is not valid JSON: ${cause.message}`, { cause });
      });
      return answer(c, body);
    },
  )
  .all('/', (c) => {
    c.header('allow', 'GET, POST');
    return problem(c, 405, 'Use GET or POST.');
  });
