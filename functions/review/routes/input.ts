/** The shapes and limits of what the review routes take. */
import * as z from 'zod/mini';
import { SPLITS } from '../../../core/dataset/case.ts';
import { MAX_QUESTION_LENGTH } from '../../../core/reply.ts';
import {
  CASE_STATES,
  MAX_COMMENT_LENGTH,
  MAX_HELD_CASES,
  OPEN_STATES,
  REJECT_REASONS,
  SHAPES,
} from '../../../core/review/api.ts';
import { MAX_BATCH_CASES, MAX_NAME_LENGTH, MAX_NAMED_IDS } from '../../../core/review/batch.ts';
import { isEntityId } from '../../../core/wikidata.ts';
import { Pins } from '../../routes/ask.ts';

const MAX_SLOTS = 64;

const anyText = z.string().check(z.overwrite((value) => value.toWellFormed()));
const text = (most: number) => anyText.check(z.maxLength(most));
const filled = (most: number) => anyText.check(z.trim(), z.minLength(1), z.maxLength(most));
const list = <Item extends z.ZodMiniType>(item: Item, most: number) => z.array(item).check(z.maxLength(most));
const whole = (least: number) => z.int().check(z.gte(least));
const key = z.string().check(z.regex(/^[\w-]{8,64}$/, 'The key must be a UUID.'));
const entityId = z.string().check(z.refine(isEntityId, 'Give ids such as Q42 or P31.'));
const span = { slot: text(40), start: z.nullable(z.int()), end: z.nullable(z.int()) };

const value = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('iri'), name: text(40) }),
  z.object({
    kind: z.literal('literal'),
    value: text(MAX_QUESTION_LENGTH),
    datatype: z.optional(text(40)),
    language: z.optional(text(40)),
  }),
]);

// `faultsOf` limits the question and the template, in words that a reviewer is shown.
const annotation = z.object({
  question: anyText,
  template: anyText,
  slots: list(z.object({ ...span, value: z.nullable(value) }), MAX_SLOTS),
});

const target = { key, caseId: whole(1) };
const accept = z.object({ ...target, verdict: z.literal('accept'), annotation });
const reject = z.object({ ...target, verdict: z.literal('reject'), reason: z.enum(REJECT_REASONS) });
const skip = z.object({ ...target, verdict: z.literal('skip') });

export const Id = z.pipe(z.coerce.number('An id is a whole number.'), whole(0));
export const Review = z.discriminatedUnion('verdict', [accept, reject, skip]);
export const Ruling = z.discriminatedUnion('verdict', [accept, reject]);
export const Undo = z.object({ key });
export const Comment = z.object({ ...target, text: filled(MAX_COMMENT_LENGTH) });
export const Previewed = z.object({ annotation });
export const Gold = z.object({ gold: z.boolean() });
export const Settings = z.object({ reviewsNeeded: whole(1).check(z.lte(5)) });
export const Question = z.object({ q: text(MAX_QUESTION_LENGTH) });
export const Search = z.object({ q: text(200), type: z._default(z.enum(['item', 'property']), 'item') });
export const LabelIds = list(entityId, 100);
export const NamedIds = z.object({ ids: list(entityId, MAX_NAMED_IDS) });
export const Predictions = z.object({ after: z._default(whole(0), 0) });

const filter = z.object({ source: text(MAX_NAME_LENGTH), shape: z.enum(SHAPES), state: z.enum(OPEN_STATES) });

export const Next = z
  .object({
    filter: z._default(z.partial(filter), {}),
    count: z._default(whole(0), 1),
    holding: z._default(z.array(whole(1)), []),
  })
  .check(
    z.refine(
      ({ count, holding }) => count + holding.length <= MAX_HELD_CASES,
      `Hold at most ${MAX_HELD_CASES} cases.`,
    ),
  );

export const CaseSearch = z.object({
  state: z.optional(z.enum(CASE_STATES)),
  gold: z.optional(z.stringbool()),
  q: z.optional(text(MAX_QUESTION_LENGTH)),
  after: z._default(Id, 0),
});

export const Feedback = z.object({
  question: filled(MAX_QUESTION_LENGTH),
  verdict: z.enum(['wrong', 'right']),
  pick: z.optional(text(40)),
  pin: Pins,
});

// A fault in a case's content refuses only that case, so `saveCases` checks it.
const newCase = z.object({
  source: anyText,
  id: anyText,
  question: anyText,
  split: z.optional(z.enum(SPLITS)),
  licence: z.optional(anyText),
  queries: z.array(anyText),
  mentions: z.array(z.object(span)),
});

export const Batch = z.object({
  licence: z.optional(filled(MAX_NAME_LENGTH)),
  cases: list(newCase, MAX_BATCH_CASES),
});

const cleaningCount = z.object({
  source: text(MAX_NAME_LENGTH),
  action: z.enum(['dropped', 'repaired', 'merged']),
  reason: text(40),
  cases: whole(1),
});

export const Cleanings = z.object({ counts: list(cleaningCount, MAX_BATCH_CASES) });
