/** The replies of `/api/ask` and `/api/health`, for their types and the API's description. Nothing parses them on the way out. */
import { z } from 'zod';

const text = (description: string) => z.string().describe(description);
const texts = (description: string) => z.array(z.string()).describe(description);
const maybeText = (description: string) => z.string().nullable().describe(description);

export const GraphKind = z
  .enum(['starter', 'imported', 'wikidata'])
  .describe('The graph that answers. Only `wikidata` is whole.');

export const Cell = z.object({
  type: z.enum(['entity', 'number', 'date', 'string', 'boolean']),
  value: text('An id, a decimal, an ISO 8601 date cut to its precision, a text, or `true` or `false`.'),
  label: text('The value as a person would write it, with its unit.'),
  description: text('Of an entity.').optional(),
  unit: z.object({ value: z.string(), label: z.string() }).describe('Of a number.').optional(),
  precision: z
    .enum(['day', 'month', 'year', 'decade', 'century', 'millennium'])
    .describe('Of a date.')
    .optional(),
});

export const FilledSlot = z.object({
  slot: text('A placeholder of the template, such as `<sbj_1>`.'),
  text: maybeText('Its words in the question. Null, as are the offsets, when none stand for it.'),
  start: z.int().nullable().describe('Offsets count Unicode code points in `question`.'),
  end: z.int().nullable(),
  value: maybeText('An id or a literal. Null, as is the label, when the name is unknown.'),
  label: z.string().nullable(),
  description: z.string().optional(),
});

export const Diagram = z.object({
  nodes: z
    .array(
      z.object({
        id: z.string(),
        kind: z.enum(['entity', 'answer', 'variable', 'statement', 'literal']),
        label: z.string(),
        slot: z.string().optional(),
        notes: texts('Conditions on the node: "> 100", "highest first", "counted".'),
      }),
    )
    .describe('Each has an `id`, a `kind`, a `label`, `notes` and perhaps a `slot`.'),
  edges: z
    .array(z.object({ from: z.string(), to: z.string(), label: z.string(), qualifier: z.boolean() }))
    .describe('Each has `from`, `to`, a `label` and `qualifier`.'),
});

export const Alternative = z.object({
  id: text('Send it back as `pick`, with the same question, to run this reading.'),
  reading: z.string(),
  sparql: z.string(),
  template: z.string(),
  slots: z.array(FilledSlot),
  confidence: z.number(),
});

export const Namesakes = z.object({
  text: text('The name, as it was written.'),
  start: z.int(),
  end: z.int(),
  entities: z
    .array(
      z.object({
        id: text('Send it back in `pin`, with the same question, to mean this entity.'),
        label: z.string(),
        description: z.string().nullable(),
        chosen: z.boolean().describe('True for the one that `sparql` uses.'),
      }),
    )
    .describe('Likeliest first. Each has an `id` to `pin`, a `label`, a `description` and `chosen`.'),
});

export const Reply = z.object({
  question: z.string(),
  status: z
    .enum(['answered', 'empty', 'parsed', 'unsure'])
    .describe(
      '`empty`: understood, and the graph has nothing. `parsed`: not run. `unsure`: the guesses are in `alternatives`.',
    ),
  text: text('The answer in one line or, for any other status, why there is none.'),
  columns: texts('The name of each column of `rows`.'),
  rows: z.array(z.array(Cell)).describe('The answer.'),
  truncated: z.boolean().describe('True when the graph has more rows than `rows`.'),
  notes: texts('Limits of the answer, such as the graph that a count covers.'),
  known: z
    .array(z.object({ reading: z.string(), values: z.array(Cell) }))
    .describe('When `empty`: the nearest facts that the graph does hold, each a `reading` and its `values`.'),
  unknown: texts('Names in the question that were not found.'),
  namesakes: z.array(Namesakes).describe('Names in the question that fit several entities about equally.'),
  reading: maybeText('The query in plain words.'),
  sparql: maybeText('The best reading, even when unsure: SPARQL 1.1 that runs as it stands.'),
  executed: maybeText(
    'What ran: `sparql` with guards for ranks, unknown values, units and the number of rows.',
  ),
  template: maybeText('The query with placeholders.'),
  slots: z.array(FilledSlot).describe('What fills each placeholder.'),
  diagram: Diagram.nullable().describe("The query's triples, in words, ready to draw."),
  confidence: z.number().describe('The calibrated chance that the query is the one meant.'),
  reviewed: z.boolean().describe('True when the query is one that reviewers accepted for this question.'),
  alternatives: z.array(Alternative).describe('Other readings, best first.'),
  graph: GraphKind,
  model: z
    .object({ version: z.string(), tier: z.enum(['edge', 'gpu']) })
    .describe("The bundle's `version`, and the `tier` that ran it: `edge` or `gpu`."),
});

export const Problem = z
  .object({
    type: z.string(),
    title: text("The status's own phrase."),
    status: z.int(),
    detail: text('The cause.'),
    sparql: text('The best reading, when only the graph failed.').optional(),
  })
  .describe('An error, as in RFC 9457.');

export const Health = z.object({
  status: z.enum(['ok', 'degraded']),
  degraded: texts('One sentence for each part that is not working.'),
  graph: GraphKind,
  model: z
    .object({ version: z.string(), loaded: z.boolean(), heapBytes: z.number() })
    .nullable()
    .describe("The bundle's `version`, whether it is `loaded`, and the wasm heap in `heapBytes`."),
});
