import { z } from 'zod';
import { optionalId, optionalLicence, optionalSplit, optionalText } from './format.ts';
import type { Format } from './format.ts';

const Row = z.object({
  id: optionalId,
  source: z.string().optional(),
  split: optionalSplit,
  licence: optionalLicence,
  question: optionalText,
  utterance: optionalText,
  query: optionalText,
  sparql: optionalText,
});

/** A question and its query. WikiWebQuestions calls them `utterance` and `sparql`. */
export const pairs: Format = {
  marks: (row) => Object.keys(row).some((key) => /^(question|utterance)$/i.test(key.trim())),
  read(json) {
    const fields = Object.entries(json as object).map(([key, value]) => [key.trim().toLowerCase(), value]);
    const { question, utterance, query, sparql, ...rest } = Row.parse(Object.fromEntries(fields));
    return [{ ...rest, question: question ?? utterance, sparql: query ?? sparql }];
  },
};
