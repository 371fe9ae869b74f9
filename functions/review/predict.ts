/** The model's guesses as annotations, and its verdict on stored cases, which orders the queue. */
import { and, count, eq, gt, sql } from 'drizzle-orm';
import { describeQuery } from '../../core/answer/describe.ts';
import { isEnglishScript } from '../../core/answer/doubts.ts';
import { calibrated } from '../../core/model/confidence.ts';
import { UNKNOWN_PRIOR } from '../../core/model/fill.ts';
import { readQuestion } from '../../core/model/input.ts';
import { looseKey, templateKey } from '../../core/query/key.ts';
import { parseQuery } from '../../core/query/parse.ts';
import { printQuery } from '../../core/query/print.ts';
import { queryOf } from '../../core/review/annotation.ts';
import type { Annotation, SlotValue } from '../../core/review/annotation.ts';
import type { ReadingsReply } from '../../core/review/api.ts';
import { shapeOf } from '../../core/review/shape.ts';
import type { Predicted } from '../../core/review/batch.ts';
import { mentionOf } from '../../core/text/tokens.ts';
import { runAll } from '../db/database.ts';
import type { Services } from '../pipeline/ask.ts';
import { failInOutage } from '../pipeline/outage.ts';
import { findReadings } from '../pipeline/readings.ts';
import type { Reading } from '../pipeline/readings.ts';
import { labelsFor } from './labels.ts';
import { cases } from './schema.ts';
import type { Store } from './store.ts';

/** About a second of CPU time, and a hundred of D1's thousand queries. */
const BATCH_SIZE = 25;

export const readingsOf = async (
  { models, lexicon }: Services,
  question: string,
  pins?: string[],
): Promise<Reading[]> =>
  isEnglishScript(question)
    ? findReadings(models, lexicon, readQuestion(question), undefined, undefined, pins)
    : [];

const confidenceOf = ({ models }: Services, reading?: Reading, best = reading): number =>
  reading?.isComplete ? calibrated(reading.probability, models.manifest.calibration, best?.evidence) : 0;

function annotationFor(question: string, reading?: Reading): Annotation {
  const { tokens } = readQuestion(question);
  const slots = [...(reading?.choices ?? [])].map(([slot, { span, value }]) => {
    const { start = null, end = null } = span ? mentionOf(question, tokens, span) : {};
    return { slot, start, end, value: (value as SlotValue | undefined) ?? null };
  });
  return { question, template: reading ? printQuery(reading.template) : '', slots };
}

/** The columns of a case that starts from `reading`. */
export function guessFrom(services: Services, question: string, reading?: Reading) {
  const { version } = services.models.manifest;
  return {
    start: annotationFor(question, reading),
    shape: reading ? shapeOf(reading.query) : 'other',
    guessedBy: version,
    modelVersion: version,
    modelAgrees: true,
    confidence: confidenceOf(services, reading),
  };
}

export async function otherReadings(services: Services, question: string): Promise<ReadingsReply> {
  const readings = await readingsOf(services, question);
  const annotations = readings.map((reading) => annotationFor(question, reading));
  const labels = await labelsFor(services.lexicon, annotations);
  const entries = new Map(Object.entries(labels));
  return {
    version: services.models.manifest.version,
    readings: readings.map((reading, at) => ({
      annotation: annotations[at]!,
      reading: describeQuery(reading.query, entries),
      confidence: confidenceOf(services, reading, readings[0]),
    })),
    labels,
  };
}

/** A guess that nobody has reported or reviewed gives way to a newer model's. */
function verdictOn(services: Services, row: typeof cases.$inferSelect, best?: Reading) {
  const guess = guessFrom(services, row.start.question, best);
  const isUntouched = row.origin === 'predicted' && row.revision === 0 && !row.reported;
  if (isUntouched && (row.guessedBy || !row.start.template)) return guess;
  const stored = [...(row.start.template ? [queryOf(row.start)] : []), ...row.otherQueries.map(parseQuery)];
  // A reading with an unknown name still says which template it expects.
  const keyOf = best?.isComplete ? looseKey : templateKey;
  const modelAgrees = !best || stored.some((query) => keyOf(query) === keyOf(best.query));
  const confidence =
    modelAgrees || best.isComplete
      ? guess.confidence
      : calibrated(best.probability / Math.exp(UNKNOWN_PRIOR), services.models.manifest.calibration);
  return { modelVersion: guess.modelVersion, confidence, modelAgrees };
}

/** Reads the next open cases that this model has not read. Only the first call counts them. */
export async function predictNext({ db }: Store, services: Services, after: number): Promise<Predicted> {
  const isUnread = sql`${cases.answer} IS NULL AND ${cases.modelVersion} IS NOT ${services.models.manifest.version}`;
  const total =
    after === 0 ? (await db.select({ total: count() }).from(cases).where(isUnread))[0]!.total : undefined;
  const rows = await db
    .select()
    .from(cases)
    .where(and(gt(cases.id, after), isUnread))
    .orderBy(cases.id)
    .limit(BATCH_SIZE);
  const updates = [];
  for (const row of rows) {
    const [best] = await readingsOf(services, row.start.question);
    const isUnchanged = and(
      eq(cases.id, row.id),
      eq(cases.origin, row.origin),
      eq(cases.revision, row.revision),
    );
    updates.push(
      db
        .update(cases)
        .set(verdictOn(services, row, best))
        .where(isUnchanged),
    );
  }
  // A guess made without Wikidata's search would stand until the next model.
  failInOutage(services.lexicon);
  await runAll(db, updates);
  return { read: rows.length, total, next: rows.length < BATCH_SIZE ? null : rows.at(-1)!.id };
}
