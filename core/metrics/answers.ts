/** Answers as GERBIL compares them: every value of every column joins one set. */
import { z } from 'zod';
import { bareNumberType } from '../query/tree.ts';
import { PREFIXES } from '../wikidata.ts';

/** One spelling for an entity's id or IRI, for a number, and for a date with or without its midnight. */
function answerKey(value: string): string {
  // Long runs of digits are identifiers, which a double would round.
  if (bareNumberType(value) && !/^\d{16,}$/.test(value)) return String(Number(value));
  return value
    .replace(PREFIXES.wd, '')
    .replace(/^wd:(?=[QP]\d+$)/, '')
    .replace(/^\+?(-?\d+-\d\d-\d\d)T00:00:00Z?$/, '$1');
}

export const answerSet = (values: string[]): string[] => [...new Set(values.map(answerKey))];

const Results = z.object({
  boolean: z.boolean().nullish(),
  results: z
    .object({ bindings: z.array(z.record(z.string(), z.object({ value: z.coerce.string() }))).optional() })
    .nullish(),
});

/** The `answers` of a question in QALD's JSON. */
export const QaldAnswers = z
  .array(Results)
  .transform((all) =>
    answerSet(
      all.flatMap(({ boolean, results }) =>
        typeof boolean === 'boolean'
          ? String(boolean)
          : (results?.bindings ?? []).flatMap((row) => Object.values(row).map(({ value }) => value)),
      ),
    ),
  );
