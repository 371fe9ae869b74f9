/** The short cut: a question that reviewers have settled is answered by their query, with no wait for training. */
import { and, desc, eq, isNull, or, sql } from 'drizzle-orm';
import { findMentions } from '../../core/dataset/mentions.ts';
import { textKey } from '../../core/dataset/normalize.ts';
import type { Question } from '../../core/model/input.ts';
import { deriveTemplate } from '../../core/query/template.ts';
import { mentionsOf, queryOf } from '../../core/review/annotation.ts';
import type { Annotation } from '../../core/review/annotation.ts';
import { spanAt } from '../../core/text/tokens.ts';
import { databaseOf } from '../db/database.ts';
import type { Bindings } from '../env.ts';
import type { Reading } from '../pipeline/readings.ts';
import { logFault } from '../public/log.ts';
import { mayBeAccepted } from './accepted-wordings.ts';
import { cases } from './schema.ts';

const IS_WITHDRAWN = sql`(SELECT withdrawn FROM withdrawals WHERE case_id = cases.id ORDER BY id DESC LIMIT 1) IS 1`;

/** The question may be typed otherwise than it was reviewed, so each slot's words are found again. */
function readingOf(accepted: Annotation, question: Question): Reading {
  const query = queryOf(accepted);
  const { template, values } = deriveTemplate(query);
  const mentions = mentionsOf(accepted);
  const names = mentions.flatMap(({ slot, label }): [string, string][] => (label ? [[slot, label]] : []));
  const choices = new Map(
    findMentions(question.text, query, () => [], { mentions, names }).map(({ slot, start, end }) => [
      slot,
      { span: spanAt(question.tokens, start, end), value: values.get(slot), score: 0 },
    ]),
  );
  return { template, choices, query, isComplete: true, probability: 1 };
}

/** Matches the accepted wording first, and then the one that it mended. */
async function acceptedAnnotation(env: Bindings, key: string): Promise<Annotation | null | undefined> {
  if (!env.DB || !(await mayBeAccepted(() => databaseOf(env), key))) return undefined;
  const hasWording = eq(cases.acceptedTextKey, key);
  // A case is stale from the moment that one of its reviews is taken back.
  const stands = and(sql`${cases.accepted} IS NOT NULL`, isNull(cases.staleSince), sql`NOT ${IS_WITHDRAWN}`);
  const row = await databaseOf(env)
    .select({ accepted: cases.accepted })
    .from(cases)
    .where(and(or(hasWording, eq(cases.textKey, key)), stands))
    .orderBy(desc(hasWording), desc(cases.changedAt))
    .get();
  return row?.accepted;
}

export async function acceptedReading(env: Bindings, question: Question): Promise<Reading | undefined> {
  const accepted = await acceptedAnnotation(env, textKey(question.text))
    // The model can still answer.
    .catch((error: unknown) => logFault('The reviews could not be read.', error));
  return accepted ? readingOf(accepted, question) : undefined;
}
