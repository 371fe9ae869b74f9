/** The other public replies. Import only its types, or with `import()`. */
import { z } from 'zod';
import { SPLITS } from '../../core/dataset/case.ts';
import type * as downloads from '../../core/export/api.ts';

const Term = z.looseObject({
  type: z.string().describe('`uri`, `literal` or `bnode`.'),
  value: z.string(),
  datatype: z.string().optional(),
});

const Selection = z.object({
  head: z.object({ vars: z.array(z.string()) }),
  results: z.object({ bindings: z.array(z.record(z.string(), Term)) }),
});

export const QaldReply = z.object({
  questions: z
    .array(
      z.object({
        id: z.string(),
        question: z.array(z.object({ language: z.string(), string: z.string() })),
        query: z.object({ sparql: z.string().optional() }),
        answers: z
          .array(z.union([Selection, z.object({ head: z.object({}), boolean: z.boolean() })]))
          .describe('One result, in the SPARQL 1.1 Query Results JSON Format.'),
      }),
    )
    .describe('The one question, as in a QALD file: `id`, `question`, `query` and `answers`.'),
});
export type QaldReply = z.infer<typeof QaldReply>;

export const Text2SparqlReply = z.object({
  dataset: z.string().describe('As it was sent.'),
  question: z.string().describe('As it was sent.'),
  query: z.string().describe('The best reading, with its prefixes. Empty when there is none.'),
});
export type Text2SparqlReply = z.infer<typeof Text2SparqlReply>;

export const Version = z.object({
  version: z.string().describe('The UTC date, with `.2`, `.3`… for later versions of that day.'),
  createdAt: z.string(),
  cases: z.int(),
  splits: z.record(z.enum(SPLITS), z.int()).describe('The cases in each split.'),
  changes: z
    .record(z.enum(['added', 'removed', 'changed', 'moved']), z.int())
    .describe('The cases `added`, `removed`, `changed` and `moved` since the version before.'),
  bytes: z.int(),
  withdrawn: z.boolean(),
}) satisfies z.ZodType<downloads.Version>;

export const Catalogue = z.object({
  latest: z.string().nullable(),
  versions: z.array(Version).describe('Newest first.'),
  next: z.string().nullable().describe('The `before` of the next page.'),
  running: z.string().nullable().describe('The stage of the export that is running.'),
  failure: z.string().nullable().describe('Why the last export made no version, until one succeeds.'),
}) satisfies z.ZodType<downloads.Catalogue>;
