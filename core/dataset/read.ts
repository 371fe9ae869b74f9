import { z } from 'zod';
import { InputError } from '../errors.ts';
import { parseJson } from '../text/json.ts';
import { SPLITS } from './case.ts';
import type { Finding, RawCase } from './case.ts';
import type { Wording } from './formats/format.ts';
import { lcquad } from './formats/lcquad.ts';
import { normalized } from './formats/normalized.ts';
import { pairs } from './formats/pairs.ts';
import { qald } from './formats/qald.ts';
import { isSimpleQuestion, readSimpleQuestion } from './formats/simplequestions.ts';

export interface QuestionSet {
  cases: RawCase[];
  /** Rows that could not be read. */
  findings: Finding[];
}

export interface Row {
  position: string;
  read(): Wording[];
}

/** Reads the lines of a file that is in none of the formats. */
type Fallback = (lines: string[]) => Row[];

export const MAX_FILE_MIB = 400;
/** A short row costs far more memory than its size. */
const MAX_ROWS = 2_000_000;

const FORMATS = [lcquad, normalized, qald, pairs];
const EXPECTED =
  'LC-QuAD 2.0, QALD, SimpleQuestions, WikiWebQuestions, the normalized format, or JSON Lines of question and query';

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

function readJsonRow(row: unknown): Wording[] {
  const format = isObject(row) ? FORMATS.find(({ marks }) => marks(row)) : undefined;
  if (!format) throw new InputError('the row has no question field');
  return format.read(row);
}

function checkCount(rows: unknown[]): void {
  if (rows.length > MAX_ROWS) throw new InputError(`it has over ${MAX_ROWS.toLocaleString('en')} rows`);
}

function documentRows(json: unknown): Row[] {
  const document = isObject(json) ? json : {};
  const rows = [json, document.questions].find(Array.isArray) ?? [json];
  checkCount(rows);
  // The thesis's files name their splits in lists of ids beside the questions.
  const splits = new Map(
    SPLITS.flatMap((split) =>
      (Array.isArray(document[split]) ? document[split] : [])
        .filter((id) => !isObject(id))
        .map((id) => [`${id}`, split]),
    ),
  );
  return rows.map((row, at) => ({
    position: `row ${at + 1}`,
    read: () => readJsonRow(row).map((each) => ({ ...each, split: each.split ?? splits.get(each.id ?? '') })),
  }));
}

/** For a text that is not one JSON document, which `fault` says why. */
function lineRows(text: string, fault: Error, otherwise?: Fallback): Row[] {
  const written = text.split(/\r\n?|\n/, MAX_ROWS + 1);
  checkCount(written);
  const lines = written.map((line, at) => ({ line: line.trimEnd(), position: `line ${at + 1}` }));
  const filled = lines.filter(({ line }) => line !== '');
  const opening = filled.slice(0, 20).map(({ line }) => line);
  if (opening.some(isSimpleQuestion)) {
    return filled.map(({ line, position }) => ({ position, read: () => readSimpleQuestion(line) }));
  }
  const isJsonLines =
    !/^\s*(\[|\{\s*$)/.test(opening[0] ?? '') && opening.some((line) => /^\s*\{.*\},?$/.test(line));
  if (isJsonLines)
    return filled.map(({ line, position }) => ({
      position,
      read: () => readJsonRow(parseJson(line.replace(/,$/, ''))),
    }));
  if (/^\s*[[{]/.test(text)) throw new InputError(`it is not valid JSON: ${fault.message}`);
  if (otherwise && filled.length > 0) return otherwise(lines.map(({ line }) => line));
  throw new InputError(filled.length === 0 ? 'it is empty' : `its format is not ${EXPECTED}`);
}

function rowsOf(text: string, otherwise?: Fallback): Row[] {
  try {
    return documentRows(parseJson(text));
  } catch (error) {
    if (error instanceof SyntaxError) return lineRows(text, error, otherwise);
    throw error;
  }
}

function causeOf(error: unknown): string {
  if (error instanceof z.ZodError)
    return error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; ');
  if (error instanceof InputError || error instanceof SyntaxError) return error.message;
  throw error;
}

/** Tells the format from the content. A bad row becomes a finding; a file with no good row is an error. */
export function readQuestionSet(text: string, source: string, otherwise?: Fallback): QuestionSet {
  const set: QuestionSet = { cases: [], findings: [] };
  for (const { position, read } of rowsOf(text, otherwise)) {
    try {
      for (const wording of read()) {
        const id = wording.id ?? String(set.cases.length + 1);
        set.cases.push({ ...wording, source: wording.source ?? source, id, position });
      }
    } catch (error) {
      set.findings.push({
        source,
        position,
        action: 'dropped',
        reason: 'unreadable-row',
        detail: causeOf(error),
      });
    }
  }
  const [first] = set.findings;
  if (first && set.cases.length === 0) {
    throw new InputError(`no row can be read as ${EXPECTED} (${first.position}: ${first.detail})`);
  }
  return set;
}
