/** The replies that others' protocols lay down. Import only its types, or with `import()`. */
import { z } from 'zod';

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
