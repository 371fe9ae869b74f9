/** How cases arrive: from a file, from the ask page, and with a fresh install. A question is stored once. */
import { eq, inArray, sql } from 'drizzle-orm';
import { hasText } from '../../core/dataset/clean.ts';
import { findMentions } from '../../core/dataset/mentions.ts';
import { textKey } from '../../core/dataset/normalize.ts';
import { InputError } from '../../core/errors.ts';
import { parseQuery } from '../../core/query/parse.ts';
import { entitiesOf } from '../../core/query/template.ts';
import { annotationOf, faultsOf, queryOf, refuseFaults } from '../../core/review/annotation.ts';
import type { Annotation } from '../../core/review/annotation.ts';
import type { FeedbackRequest } from '../../core/review/api.ts';
import { shapeOf } from '../../core/review/shape.ts';
import { MAX_NAME_LENGTH } from '../../core/review/batch.ts';
import type { Batch, BatchSaved, CleaningCount, NewCase } from '../../core/review/batch.ts';
import STARTER_CASES from '../../data/starter-cases.json' with { type: 'json' };
import { runAll } from '../db/database.ts';
import { cleanings } from '../exports/schema.ts';
import { reserveForTest } from '../exports/splits.ts';
import { GraphError } from '../graph/sparql.ts';
import type { Lexicon } from '../lexicon/lexicon.ts';
import type { Services } from '../pipeline/ask.ts';
import { checkAgainstGraph } from '../pipeline/choose.ts';
import { readingId } from '../pipeline/present.ts';
import { guessFrom, readingsOf } from './predict.ts';
import { cases, sources } from './schema.ts';
import { listed } from './store.ts';
import type { Store } from './store.ts';

const OWN_LICENCE = 'CC0-1.0';
const MAX_QUERIES = 50;

function keyOf(question: string): string {
  if (!hasText(question) || !/[\p{L}\p{N}]/u.test(question))
    throw new InputError('The question has no words.');
  return textKey(question);
}

function rowOf(
  { source, id, question, split, queries, mentions }: NewCase,
  licence: string | null,
  now: number,
) {
  if (!source || Math.max(source.length, id.length, licence?.length ?? 0) > MAX_NAME_LENGTH)
    throw new InputError(`A source, an id and a licence take 1 to ${MAX_NAME_LENGTH} characters.`);
  if (queries.length > MAX_QUERIES) throw new InputError(`A question takes at most ${MAX_QUERIES} queries.`);
  const [query] = queries.map(parseQuery);
  const start = query ? annotationOf(question, query, mentions) : { question, template: '', slots: [] };
  refuseFaults(faultsOf(start).filter(({ layer }) => query || layer === 'question'));
  const origin = query ? 'imported' : 'predicted';
  return {
    source,
    sourceId: id,
    textKey: keyOf(question),
    start,
    otherQueries: queries.slice(1),
    shape: query ? shapeOf(query) : 'other',
    state: origin,
    origin,
    licence,
    split: split ?? null,
    changedAt: now,
  } as const;
}

const queriesIn = ({ start, otherQueries }: { start: Annotation; otherQueries: string[] }): string =>
  JSON.stringify([start.template, start.slots.map(({ value }) => value), otherQueries]);

/** A known question keeps its annotation, unless that is only a guess. It can gain a licence and become test. */
export async function saveCases({ db, now }: Store, batch: Batch): Promise<BatchSaved> {
  const refused: BatchSaved['refused'] = [];
  const rows = batch.cases.flatMap((each, at) => {
    try {
      return rowOf(each, each.licence || batch.licence || null, now);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refused.push({ at, detail: error.message });
      return [];
    }
  });
  const stored = await db
    .select({
      textKey: cases.textKey,
      state: cases.state,
      source: cases.source,
      licence: cases.licence,
      split: cases.split,
      start: cases.start,
      otherQueries: cases.otherQueries,
    })
    .from(cases)
    .where(inArray(cases.textKey, listed(rows.map((row) => row.textKey))));
  const twins = new Map(stored.map((twin) => [twin.textKey, twin]));
  let added = 0;
  const unstoredTests: typeof rows = [];
  const writes = rows.flatMap((row) => {
    const twin = twins.get(row.textKey);
    const isTest = row.split === 'test' || twin?.split === 'test';
    if (!twin || (twin.state === 'predicted' && row.origin === 'imported')) {
      added++;
      twins.set(row.textKey, row);
      const set = {
        ...row,
        ...(isTest && { split: 'test' as const }),
        guessedBy: null,
        modelVersion: null,
        revision: sql`revision + 1`,
      };
      const setWhere = sql`${cases.state} = 'predicted' AND ${cases.staleSince} IS NULL AND excluded.origin = 'imported'`;
      return db.insert(cases).values(row).onConflictDoUpdate({ target: cases.textKey, set, setWhere });
    }
    const isStoredAsTest = twin.split === 'test' && queriesIn(row) === queriesIn(twin);
    if (row.split === 'test' && row.origin === 'imported' && !isStoredAsTest) unstoredTests.push(row);
    const split = isTest ? 'test' : twin.split;
    const licence = (twin.source === row.source && row.licence) || twin.licence;
    if (split === twin.split && licence === twin.licence) return [];
    return db.update(cases).set({ split, licence, changedAt: now }).where(eq(cases.textKey, row.textKey));
  });
  await reserveForTest(
    db,
    unstoredTests.flatMap(({ start, otherQueries }) => [queryOf(start), ...otherQueries.map(parseQuery)]),
  );
  await runAll(db, writes);
  return { added, known: rows.length - added, refused };
}

export async function saveCleanings({ db }: Store, counts: CleaningCount[]): Promise<void> {
  const target = [cleanings.source, cleanings.action, cleanings.reason];
  const writes = counts.map((row) =>
    db.insert(cleanings).values(row).onConflictDoUpdate({ target, set: row }),
  );
  await runAll(db, writes);
}

/** The case starts from the reading that the asker saw. The server works that out again: it takes no query. */
export async function saveFeedback(
  { db, now }: Store,
  services: Services,
  feedback: FeedbackRequest,
): Promise<void> {
  const { verdict, pick, pin } = feedback;
  const question = feedback.question.trim();
  const row = rowOf(
    { source: 'feedback', id: crypto.randomUUID(), question, queries: [], mentions: [] },
    OWN_LICENCE,
    now,
  );
  const unchecked = await readingsOf(services, question, pin);
  const readings = unchecked[0]?.isComplete
    ? await checkAgainstGraph(services.graph, unchecked, services.models.manifest.calibration.graph).catch(
        (error: unknown) => {
          if (error instanceof GraphError) return unchecked;
          throw error;
        },
      )
    : unchecked;
  const shown = readings.find((reading) => readingId(reading) === pick) ?? readings[0];
  await db
    .insert(cases)
    .values({ ...row, ...guessFrom(services, question, shown), reported: verdict })
    .onConflictDoUpdate({
      target: cases.textKey,
      set: { reported: verdict },
      setWhere: sql`${cases.reported} IS NOT 'wrong'`,
    });
}

/** They count as guesses: some are wrong on purpose, so that there is something to mend. */
export async function addStarterCases({ db, now }: Store, lexicon: Lexicon): Promise<void> {
  const source = 'starter';
  if (await db.select().from(sources).where(eq(sources.name, source)).get()) return;
  const queries = STARTER_CASES.map(({ query }) => parseQuery(query));
  const names = await lexicon.names(queries.flatMap(entitiesOf));
  const writes = STARTER_CASES.map(({ question, query }, at) => {
    const mentions = findMentions(question, queries[at]!, (id) => names.get(id) ?? []);
    const row = rowOf({ source, id: `${at + 1}`, question, queries: [query], mentions }, OWN_LICENCE, now);
    return db
      .insert(cases)
      .values({ ...row, state: 'predicted', origin: 'predicted' })
      .onConflictDoNothing();
  });
  await runAll(db, writes);
}
