/**
 * Loads files into the review database, for the page and the command alike. Files are read and cleaned here, and
 * sent in batches that fit a Worker's limits. Every step may be repeated, so a load that was cut off is run again.
 */
import type { Finding, RawCase } from '../dataset/case.ts';
import { faultOf } from '../dataset/clean.ts';
import { idsInCases, normalizer } from '../dataset/normalize.ts';
import { questionListRows } from '../dataset/question-list.ts';
import { MAX_FILE_MIB, readQuestionSet } from '../dataset/read.ts';
import type { QuestionSet } from '../dataset/read.ts';
import { InputError } from '../errors.ts';
import { printQuery } from '../query/print.ts';
import { utf8Text } from '../text/utf8.ts';
import { isEntityId } from '../wikidata.ts';
import { MAX_BATCH_CASES, MAX_BATCH_KILOBYTES, MAX_NAME_LENGTH, MAX_NAMED_IDS } from './batch.ts';
import type { Batch, BatchSaved, CleaningCount, NewCase, Predicted } from './batch.ts';

/** How many cases are cleaned before a page may draw again. */
const CLEANED_AT_ONCE = 100;

export interface UploadFile {
  name: string;
  bytes: Uint8Array;
}

export interface UploadOptions {
  /** For rows that name none. One in 25 of the `train` queries is kept for validation, as by default. */
  split?: 'train' | 'test';
  licence?: string;
  /** Sends JSON to a path of the server and gives its reply, or throws. */
  post(path: string, body: unknown): Promise<unknown>;
  onProgress(stage: 'cleaning' | 'saving' | 'predicting', done: number, total: number): void;
}

export interface UploadReport {
  added: number;
  /** Cases that were there already. */
  known: number;
  /** Cases for which neither their row nor the options named a licence. */
  unlicensed: number;
  /** Rows that were dropped, repaired or merged, by position. */
  findings: Finding[];
}

type Placed = NewCase & { position: string };

export function readUpload({ name, bytes }: UploadFile): QuestionSet {
  try {
    if (bytes.length > MAX_FILE_MIB * 2 ** 20) throw new InputError(`it is over ${MAX_FILE_MIB} MiB`);
    const source = name.replace(/^.*[/\\]|(?<=[^/\\])\.[^./\\]*$/g, '');
    const asList = /\.jsonl?$/i.test(name) ? undefined : (lines: string[]) => questionListRows(lines, name);
    const set = readQuestionSet(utf8Text(bytes), source, asList);
    if (set.cases.length === 0) throw new InputError('it holds no question');
    return set;
  } catch (error) {
    throw error instanceof InputError ? new InputError(`Cannot read ${name}: ${error.message}.`) : error;
  }
}

async function namesFor(raws: RawCase[], { post }: UploadOptions): Promise<Map<string, string[]>> {
  const ids = idsInCases(raws).filter(isEntityId);
  const names: [string, string[]][] = [];
  for (let at = 0; at < ids.length; at += MAX_NAMED_IDS) {
    names.push(
      ...((await post('/api/curate/names', { ids: ids.slice(at, at + MAX_NAMED_IDS) })) as typeof names),
    );
  }
  return new Map(names);
}

async function clean(
  raws: RawCase[],
  options: UploadOptions,
): Promise<{ cases: Placed[]; findings: Finding[] }> {
  const names = await namesFor(raws, options);
  const { add, result } = normalizer((id) => names.get(id) ?? []);
  const positions = new Map<string, string>();
  const bare: Placed[] = [];
  for (const [at, given] of raws.entries()) {
    const raw = { ...given, split: given.split ?? (options.split === 'test' ? 'test' : undefined) };
    const { source, id, position, split, licence } = raw;
    const question = raw.question?.trim() ?? '';
    if (!positions.has(`${source} ${question}`)) positions.set(`${source} ${question}`, position);
    if (faultOf(raw) || raw.sparql?.trim()) add(raw);
    else bare.push({ source, id, position, split, licence, question, queries: [], mentions: [] });
    if (at % CLEANED_AT_ONCE > 0) continue;
    options.onProgress('cleaning', at, raws.length);
    await new Promise((resolve) => setTimeout(resolve));
  }
  const { cases, findings } = result();
  const annotated = cases.map((each) => ({
    ...each,
    position: positions.get(`${each.source} ${each.question}`)!,
    queries: each.queries.map(printQuery),
  }));
  return { cases: [...annotated, ...bare], findings };
}

function* batchesOf(cases: Placed[]): Generator<Placed[]> {
  let [batch, size]: [Placed[], number] = [[], 0];
  for (const each of cases) {
    const length = JSON.stringify(each).length;
    // A character takes up to three bytes.
    if (batch.length === MAX_BATCH_CASES || (batch.length > 0 && size + length > MAX_BATCH_KILOBYTES * 300)) {
      yield batch;
      [batch, size] = [[], 0];
    }
    batch.push(each);
    size += length;
  }
  if (batch.length > 0) yield batch;
}

async function saveCleaning(findings: Finding[], { post }: UploadOptions): Promise<void> {
  const groups = Map.groupBy(findings, ({ source, action, reason }) => `${action} ${reason} ${source}`);
  const counts = [...groups.values()].map((group): CleaningCount => {
    const { source, action, reason } = group[0]!;
    return { source: source.slice(0, MAX_NAME_LENGTH), action, reason, cases: group.length };
  });
  for (let at = 0; at < counts.length; at += MAX_BATCH_CASES)
    await post('/api/curate/cleanings', { counts: counts.slice(at, at + MAX_BATCH_CASES) });
}

/** Throws an InputError, before anything is saved, if a file cannot be read at all. */
export async function saveFiles(files: UploadFile[], options: UploadOptions): Promise<UploadReport> {
  const sets = files.map(readUpload);
  const { cases, findings } = await clean(
    sets.flatMap((set) => set.cases),
    options,
  );
  const unlicensed = options.licence ? 0 : cases.filter(({ licence }) => !licence).length;
  const report = {
    added: 0,
    known: 0,
    unlicensed,
    findings: [...sets.flatMap((set) => set.findings), ...findings],
  };
  let done = 0;
  for (const batch of batchesOf(cases)) {
    options.onProgress('saving', done, cases.length);
    const body: Batch = { licence: options.licence, cases: batch };
    const { added, known, refused } = (await options.post('/api/curate/cases', body)) as BatchSaved;
    report.added += added;
    report.known += known;
    for (const { at, detail } of refused) {
      const { source, position, question } = batch[at]!;
      report.findings.push({ source, position, question, action: 'dropped', reason: 'invalid-case', detail });
    }
    done += batch.length;
  }
  await saveCleaning(report.findings, options);
  return report;
}

/** Has the model read every open case that it has not. Gives their number. */
export async function predictAll({ post, onProgress }: UploadOptions): Promise<number> {
  let [done, total] = [0, 0];
  for (let after: number | null = 0; after !== null;) {
    const reply = (await post('/api/curate/predictions', { after })) as Predicted;
    [done, total, after] = [done + reply.read, reply.total ?? total, reply.next];
    onProgress('predicting', done, Math.max(done, total));
  }
  return done;
}

/** With no files, it only resumes the model's work. */
export async function uploadFiles(files: UploadFile[], options: UploadOptions): Promise<UploadReport> {
  const report = await saveFiles(files, options);
  await predictAll(options);
  return report;
}
