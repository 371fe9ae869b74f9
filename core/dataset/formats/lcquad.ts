import { z } from 'zod';
import { optionalId } from './format.ts';
import type { Format } from './format.ts';

/** For each of LC-QuAD 2.0's templates, the slot that each bracketed part of its generated question names. */
const SLOTS_BY_TEMPLATE: [RegExp, string][] = [
  [/^<s p \?o ; \?o instanceof type>/, 'obj_2 - sbj_1'],
  [/^<\?s p o ; \?s instanceof type>/, 'obj_2 - obj_1'],
  [/^<\?s p o ; \?s instanceof type ;/, 'obj_1 - obj_2'],
  [/^ask \(/, 'sbj_1 - obj_1 obj_2'],
  [/^(ask \?|e ref \?f$|count obj|empty 3)/, '- sbj_1'],
  [/^(\?d rde e|count ent)/, '- obj_1'],
  [/^(select where|e ref xf|c rcd xd)/, '- - sbj_1'],
  [/^(e ref \?f \.|\(e pred \?obj)/, '- sbj_1 - obj_2'],
  [/^\(e pred f/, '- sbj_1 - obj_3'],
  [/^\?e is_a type/, 'obj_1 - - obj_3'],
  [/^empty 2/, '- - sbj_1 - obj_2'],
];

// The official files write a missing text as null or as an empty list.
const looseText = z
  .union([z.string(), z.array(z.never())])
  .nullish()
  .transform((value) => (typeof value === 'string' ? value : null));

const Row = z.object({
  uid: optionalId,
  NNQT_question: looseText,
  question: looseText,
  paraphrased_question: looseText,
  sparql_wikidata: looseText,
  template: looseText,
  template_id: optionalId,
});

function generatedNames(row: z.infer<typeof Row>): [string, string][] {
  const template = row.template?.toLowerCase().replace('[]', '').trim() || `empty ${row.template_id}`;
  const slots = SLOTS_BY_TEMPLATE.find(([pattern]) => pattern.test(template))?.[1].split(' ') ?? [];
  const parts = row.NNQT_question?.match(/(?<=\{)[^{}]*(?=\})|(?<=<)[^<>]*(?=>)/g) ?? [];
  return slots.flatMap((slot, at): [string, string][] =>
    slot !== '-' && parts[at] ? [[`<${slot}>`, parts[at].replaceAll('_', ' ')]] : [],
  );
}

export const lcquad: Format = {
  marks: (row) => 'sparql_wikidata' in row,
  read(json) {
    const row = Row.parse(json);
    const shared = { id: row.uid, sparql: row.sparql_wikidata, names: generatedNames(row) };
    const generated = row.NNQT_question;
    return [
      { ...shared, question: row.question, lcquad: { wording: 'question', generated, previous: generated } },
      {
        ...shared,
        question: row.paraphrased_question,
        lcquad: { wording: 'paraphrase', generated, previous: row.question ?? generated },
      },
    ];
  },
};
