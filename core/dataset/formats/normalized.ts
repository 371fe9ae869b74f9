/** The thesis's format (Appendix B), with each row's source and split and each slot's offsets added. */
import { z } from 'zod';
import { printQuery } from '../../query/print.ts';
import { deriveTemplate } from '../../query/template.ts';
import { entityIdOf } from '../../query/tree.ts';
import type { Case } from '../case.ts';
import { bareId, optionalId, optionalLicence, optionalSplit, optionalText } from './format.ts';
import type { Format } from './format.ts';

const offset = z.int().nullable().default(null);

const Row = z.object({
  question_id: optionalId,
  source: z.string().optional(),
  source_id: optionalId,
  split: optionalSplit,
  licence: optionalLicence,
  standing: z.unknown().optional(),
  reviewers: z.int().optional().catch(undefined),
  natural_language_question: optionalText,
  query_answer: z.array(
    z.object({
      sparql_query: z.string(),
      entities: z.array(z.object({ label: optionalText, entity: z.string() })).default([]),
      slots: z
        .array(z.object({ slot: z.string(), label: optionalText, start: offset, end: offset }))
        .default([]),
    }),
  ),
});

export const normalized: Format = {
  marks: (row) => 'natural_language_question' in row,
  read(json) {
    const row = Row.parse(json);
    const [first, ...others] = row.query_answer;
    return [
      {
        id: row.source_id ?? row.question_id,
        source: row.source,
        split: row.split,
        licence: row.licence,
        isExported: row.standing !== undefined,
        question: row.natural_language_question,
        sparql: first?.sparql_query ?? null,
        otherQueries: others.map((other) => other.sparql_query),
        names: first?.entities.flatMap(({ entity, label }): [string, string][] =>
          label ? [[bareId(entity), label]] : [],
        ),
        mentions: first?.slots,
        reviewers: row.reviewers,
      },
    ];
  },
};

export function normalizedRow(item: Case, questionId: number): z.input<typeof Row> {
  return {
    question_id: questionId,
    source: item.source,
    source_id: item.id,
    split: item.split,
    licence: item.licence,
    natural_language_question: item.question,
    query_answer: item.queries.map((query, index) => {
      const { template, values } = deriveTemplate(query);
      const slots = index === 0 ? item.mentions : [];
      const entities = [...values].flatMap(([slot, value]) => {
        const id = entityIdOf(value);
        return id
          ? { label: slots.find((each) => each.slot === slot)?.label ?? null, entity: `wd:${id}` }
          : [];
      });
      return {
        query_id: index,
        sparql_query: printQuery(query),
        entities,
        slots,
        sparql_template: printQuery(template),
      };
    }),
  };
}
