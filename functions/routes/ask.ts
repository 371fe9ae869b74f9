import { Hono } from 'hono';
import type { Context } from 'hono';
import { timing } from 'hono/timing';
import * as z from 'zod/mini';
import { InputError } from '../../core/errors.ts';
import { MAX_QUESTION_LENGTH } from '../../core/reply.ts';
import { codePointLength } from '../../core/text/tokens.ts';
import type { App } from '../env.ts';
import { ask } from '../pipeline/ask.ts';
import { checked, jsonBody, limitBody } from './body.ts';
import { problem } from './problem.ts';
import { servicesFor } from './services.ts';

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

async function answer(c: Context<App>, data: z.infer<typeof AskBody>): Promise<Response> {
  return c.json(await ask(await servicesFor(c), { ...data, question: data.question.toWellFormed() }));
}

export const askRoute = new Hono<App>()
  .use(timing())
  .get('/', (c) => {
    const { q, execute, pick } = c.req.query();
    if (q === undefined) throw new InputError('The question is missing: give it as ?q=.');
    return answer(
      c,
      checked(AskBody, {
        question: q,
        pick,
        execute: execute === 'true' || (execute !== 'false' && execute),
      }),
    );
  })
  .post('/', limitBody(16), async (c) => answer(c, await jsonBody(c, AskBody)))
  .all('/', (c) => {
    c.header('allow', 'GET, POST');
    return problem(c, 405, 'Use GET or POST.');
  });
