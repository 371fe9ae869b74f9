import { Hono } from 'hono';
import type { Context } from 'hono';
import { timing } from 'hono/timing';
import * as z from 'zod/mini';
import { MAX_PINS, MAX_QUESTION_LENGTH } from '../../core/reply.ts';
import type { AskRequest, Reply } from '../../core/reply.ts';
import { codePointLength } from '../../core/text/tokens.ts';
import type { App } from '../env.ts';
import { ask } from '../pipeline/ask.ts';
import { checked, jsonBody, limitBody } from './body.ts';
import { onlyMethods } from './problem.ts';
import { askServicesFor } from './services.ts';

export const questionIn = (field: string) =>
  z.string(`The question is missing, or is not a string: give it as "${field}".`).check(
    z.refine((text) => text.trim() !== '', 'The question is empty.'),
    z.refine(
      (text) => codePointLength(text) <= MAX_QUESTION_LENGTH,
      `The question is over ${MAX_QUESTION_LENGTH} characters.`,
    ),
    z.meta({
      description: 'An English question.',
      minLength: 1,
      maxLength: MAX_QUESTION_LENGTH,
      examples: ['Where was Gabriela Mistral born?'],
    }),
  );

const PIN_FAULT = `"pin" must be a list of at most ${MAX_PINS} ids, such as "Q90".`;
export const Pins = z.optional(
  z
    .array(z.string(PIN_FAULT).check(z.regex(/^[QP][1-9]\d{0,11}$/, PIN_FAULT)), PIN_FAULT)
    .check(z.maxLength(MAX_PINS, PIN_FAULT)),
);

const options = {
  execute: z
    ._default(z.boolean('"execute" must be true or false.'), true)
    .check(z.describe('With `false`, the query is written and not run.')),
  pick: z
    .optional(z.string('"pick" must be the id of an alternative, as a string.'))
    .check(z.describe("The `id` of one of this question's `alternatives`, to run that reading.")),
  pin: Pins.check(
    z.describe("Entities that the question's names must mean, such as an `id` from `namesakes`."),
  ),
  reviewed: z
    ._default(z.boolean('"reviewed" must be true or false.'), true)
    .check(z.describe('With `false`, the models answer even a question that reviewers have settled.')),
};

export const AskBody = z.object(
  { question: questionIn('question'), ...options },
  'The body must be a JSON object with a "question".',
);
export const AskQuery = z.object({ q: questionIn('q'), ...options });

/** Any other text is left for the schema to refuse. */
const asFlag = (text?: string) => text === 'true' || (text !== 'false' && text);

export const replyTo = async (c: Context<App>, request: AskRequest): Promise<Reply> =>
  ask(askServicesFor(c), { ...request, question: request.question.toWellFormed() });

export const askRoute = new Hono<App>()
  .use(timing())
  .get('/', async (c) => {
    const { execute, reviewed, ...rest } = c.req.query();
    const given = {
      ...rest,
      pin: c.req.queries('pin'),
      execute: asFlag(execute),
      reviewed: asFlag(reviewed),
    };
    const { q, ...request } = checked(AskQuery, given);
    return c.json(await replyTo(c, { question: q, ...request }));
  })
  .post('/', limitBody(16), async (c) => c.json(await replyTo(c, await jsonBody(c, AskBody))))
  .all('/', onlyMethods('GET', 'POST'));
