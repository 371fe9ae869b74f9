import { z } from 'zod';
import { bareId, optionalId, optionalLicence, optionalSplit, optionalText } from './format.ts';
import type { Format } from './format.ts';

const Text = z.object({ language: z.string().default('en'), string: optionalText });

const Row = z.object({
  id: optionalId,
  split: optionalSplit,
  licence: optionalLicence,
  question: z.array(Text),
  query: z.object({ sparql: optionalText }).nullish(),
  answers: z.unknown().optional(),
  mentions: z.array(Text.extend({ entity: optionalText })).default([]),
});

const isEnglish = ({ language }: z.infer<typeof Text>): boolean => /^en\b/i.test(language);

export const qald: Format = {
  marks: (row) => Array.isArray(row.question),
  read(json) {
    const { question, query, mentions, ...given } = Row.parse(json);
    const names = mentions
      .filter(isEnglish)
      .flatMap(({ entity, string }): [string, string][] =>
        entity && string ? [[bareId(entity), string]] : [],
      );
    const texts = question.filter(isEnglish).map(({ string }) => string);
    const sparql = query?.sparql ?? null;
    return (texts.length > 0 ? texts : [null]).map((text) => ({ ...given, question: text, sparql, names }));
  },
};
