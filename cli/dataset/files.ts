import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdir, rename, stat, writeFile } from 'node:fs/promises';
import { dirname, join, parse, resolve } from 'node:path';
import { SPLITS } from '../../core/dataset/case.ts';
import type { Case, NamesOf, RawCase } from '../../core/dataset/case.ts';
import { normalizedRow } from '../../core/dataset/formats/normalized.ts';
import { idsInCases } from '../../core/dataset/normalize.ts';
import { MAX_FILE_MIB, readQuestionSet } from '../../core/dataset/read.ts';
import type { QuestionSet } from '../../core/dataset/read.ts';
import { InputError } from '../../core/errors.ts';
import type { UploadFile } from '../../core/review/upload.ts';
import { utf8Text } from '../../core/text/utf8.ts';
import type { Lexicon } from '../../functions/lexicon/lexicon.ts';

const MAX_FILE_BYTES = MAX_FILE_MIB * 2 ** 20;

/** A pipe has no size to look at first, so it is read only to just past the limit. */
async function readBounded<Content>(file: string, convert: (bytes: Buffer) => Content): Promise<Content> {
  try {
    const isSmall = (await stat(file)).size <= MAX_FILE_BYTES;
    const bytes = isSmall && Buffer.concat(await createReadStream(file, { end: MAX_FILE_BYTES }).toArray());
    if (!bytes || bytes.length > MAX_FILE_BYTES) throw new Error(`it is over ${MAX_FILE_MIB} MiB`);
    return convert(bytes);
  } catch (cause) {
    throw new InputError(`Cannot read ${file}: ${(cause as Error).message}.`, { cause });
  }
}

export const readText = (file: string): Promise<string> => readBounded(file, utf8Text);

export const fileAt = (name: string): Promise<UploadFile> => readBounded(name, (bytes) => ({ name, bytes }));

export async function readQuestionFiles(files: string[]): Promise<QuestionSet> {
  const sets: QuestionSet[] = [];
  for (const file of files) {
    const text = await readText(file);
    try {
      sets.push(readQuestionSet(text, parse(file).name));
    } catch (error) {
      throw error instanceof InputError ? new InputError(`Cannot read ${file}: ${error.message}.`) : error;
    }
  }
  return { cases: sets.flatMap((set) => set.cases), findings: sets.flatMap((set) => set.findings) };
}

/** Fetches the names of every entity that the cases' queries hold. */
export async function namesForCases(cases: RawCase[], lexicon: Lexicon): Promise<NamesOf> {
  const names = await lexicon.names(idsInCases(cases));
  return (id) => names.get(id) ?? [];
}

/** For a command to call before its work. */
export function refuseReplacing(inputs: string[], outputs: (string | undefined)[]): void {
  const taken = new Set(inputs.map((file) => resolve(file)));
  const output = outputs.find((file) => file && taken.has(resolve(file)));
  if (output)
    throw new InputError(`Writing ${output} would replace one of the inputs. Choose another place.`);
}

/** A reader never meets half a file, even if two commands write it at once. */
export async function writeWhole(file: string, content: string | string[]): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  const draft = `${file}.${randomUUID()}.partial`;
  await writeFile(draft, content);
  await rename(draft, file);
}

/** A JSON array with an item a line, so that it can be searched and compared. */
export const jsonRows = (rows: unknown[]): string =>
  `[\n${rows.map((row) => JSON.stringify(row)).join(',\n')}\n]`;

export const splitFile = (folder: string, split: string): string =>
  join(folder, 'normalized', `${split}.json`);

export async function writeNormalized(folder: string, cases: Case[]): Promise<void> {
  const rows = cases.map(normalizedRow);
  for (const split of SPLITS) {
    await writeWhole(
      splitFile(folder, split),
      `{"questions":${jsonRows(rows.filter((row) => row.split === split))}}\n`,
    );
  }
}
