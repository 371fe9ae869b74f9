/** Reads a prediction file and pairs its lines with questions. */
import { z } from 'zod';
import { InputError } from '../errors.ts';
import type { Item } from './item.ts';
import { PredictionLine, SCORED_FIELDS } from './prediction.ts';
import type { Prediction } from './prediction.ts';
import { spansOfTags } from './tags.ts';

export interface Paired {
  predictions: Map<Item, Prediction>;
  /** The numbers of the lines that name none of the questions, and of those that name one again. */
  unmatched: number[];
  repeated: number[];
}

type Line = z.infer<typeof PredictionLine>;

const plain = (text: string): string => text.normalize().replace(/\s+/g, ' ').trim();

function finder(items: Item[]): (line: Line) => Item[] {
  const byText = Map.groupBy(items, ({ question }) => plain(question));
  const byId = Map.groupBy(items, ({ id }) => id);
  // `uid` is LC-QuAD's name for an id, and other sets have the same numbers.
  const lcquad = items.filter(({ raw }) => raw.lcquad);
  const byUid = lcquad.length > 0 ? Map.groupBy(lcquad, ({ id }) => id) : byId;
  return ({ question, uid, id, source }) => {
    const numbered = id === undefined ? byUid.get(uid!) : byId.get(id);
    const named = (numbered ?? []).filter(({ raw }) => raw.source === (source ?? raw.source));
    if (question !== undefined) {
      const worded = byText.get(plain(question)) ?? [];
      const both = worded.filter((item) => named.includes(item));
      return both.length > 0 ? both : worded;
    }
    if (new Set(named.map((item) => item.question)).size > 1)
      throw new InputError(
        `several questions have the id ${id ?? uid}, so give its "question" or its "source"`,
      );
    return named;
  };
}

function parseLine(text: string): Line {
  // Python writes None as null, for a field that has no value.
  const json: unknown = JSON.parse(text);
  const given = Object.entries(Object(json)).filter(([name, value]) => value !== null || name === 'sparql');
  return PredictionLine.parse(Object.fromEntries(given));
}

function predictionOf(line: Line, { question }: Item): Prediction {
  const fields = Object.entries(line).filter(([name]) => !/^(question|u?id|source|tokens|tags)$/.test(name));
  return {
    ...Object.fromEntries(fields),
    ...(line.tags && { slots: spansOfTags(question, line.tokens!, line.tags) }),
  };
}

function causeOf(error: unknown): string {
  if (error instanceof z.ZodError) {
    const { path, message } = error.issues[0]!;
    return path.length > 0 ? `${path.join('.')}: ${message}` : message;
  }
  if (error instanceof SyntaxError) return 'it is not JSON, and each line must hold one whole object';
  if (error instanceof InputError) return error.message;
  throw error;
}

/** A faulty line is an error, since to skip it would lower a score unseen. */
export function readPredictions(text: string, items: Item[]): Paired {
  const paired: Paired = { predictions: new Map(), unmatched: [], repeated: [] };
  const find = finder(items);
  let isScorable = false;
  text.split(/\r\n?|\n/).forEach((written, at) => {
    if (written.trim() === '') return;
    try {
      const line = parseLine(written);
      isScorable ||= SCORED_FIELDS.some((field) => line[field]);
      const found = find(line);
      const fresh = found.filter((item) => !paired.predictions.has(item));
      if (fresh.length === 0) paired[found.length > 0 ? 'repeated' : 'unmatched'].push(at + 1);
      for (const item of fresh) paired.predictions.set(item, predictionOf(line, item));
    } catch (error) {
      throw new InputError(`line ${at + 1}: ${causeOf(error)}`);
    }
  });
  if (!isScorable) throw new InputError(`no line has any of ${SCORED_FIELDS.join(', ')}`);
  if (paired.predictions.size === 0) throw new InputError('no line names one of the questions');
  return paired;
}
