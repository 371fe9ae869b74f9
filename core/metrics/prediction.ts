/** What a system says of one question: a line of a prediction file. docs/scoring.md describes the fields. */
import { z } from 'zod';
import { bareId, optionalId } from '../dataset/formats/format.ts';
import { MAX_QUERY_LENGTH } from '../query/parse.ts';

export const TOP = 5;
const MAX_ITEMS = 1000;
const MAX_ANSWERS = 100_000;

/** A list of which only the first five count, or its only item. */
const ranked = <Item extends z.ZodType>(item: Item) =>
  z
    .preprocess((value) => (Array.isArray(value) ? value.slice(0, TOP) : [value]), z.array(item.nullable()))
    .optional();

const list = <Item extends z.ZodType>(item: Item) => z.array(item).max(MAX_ITEMS).optional();

const queries = ranked(z.string().max(MAX_QUERY_LENGTH));
const ids = list(
  z
    .string()
    .transform(bareId)
    .pipe(z.string().regex(/^[QPL]\d+$/, 'expected a Wikidata id')),
);
const offset = z.int().nonnegative().nullable().default(null);

const Fields = z.object({
  sparql: queries,
  template: queries,
  encoding: z.literal('fairseq').optional(),
  logProbabilities: ranked(z.number().max(1e-3)),
  gold: z.object({ logProbability: z.number().max(1e-3), tokens: z.int().positive() }).optional(),
  tokens: list(z.string()),
  tags: list(z.string().regex(/^(O|[BI]-\w+)$/, 'expected O, B-name or I-name')),
  slots: list(z.object({ slot: z.string(), start: offset, end: offset, value: z.string().nullish() })),
  entities: ids,
  properties: ids,
  answers: z
    .array(z.union([z.string(), z.number(), z.boolean()]).transform(String))
    .max(MAX_ANSWERS)
    .optional(),
  confidence: z.number().optional(),
  unsure: z.boolean().optional(),
});

export const PredictionLine = Fields.extend({
  question: z.string().optional(),
  id: optionalId,
  uid: optionalId,
  source: z.string().optional(),
})
  .refine(({ question, id, uid }) => (question ?? id ?? uid) !== undefined, 'it has no question, id or uid')
  .refine(
    ({ tokens, tags }) => tokens?.length === tags?.length,
    'it needs one of `tags` for each of `tokens`',
  );

export type Prediction = z.infer<typeof Fields>;

export const SCORED_FIELDS = [
  'sparql',
  'template',
  'tags',
  'slots',
  'entities',
  'properties',
  'answers',
  'gold',
] as const;
