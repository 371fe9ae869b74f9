import * as z from 'zod/mini';
import { questionIn } from '../routes/ask.ts';

/** The challenge names a graph by an IRI, and has none for Wikidata. */
export const DATASET = 'https://www.wikidata.org/';

export const Text2SparqlQuery = z.object({
  dataset: z
    .string(`"dataset" is missing: give ${DATASET}`)
    .check(z.meta({ description: `Only \`${DATASET}\` is known.`, examples: [DATASET] })),
  question: questionIn('question'),
});
