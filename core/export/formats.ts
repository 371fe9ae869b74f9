/** The files that hold the cases, and how each writes a row. */
import { SPLITS } from '../dataset/case.ts';
import type { Split } from '../dataset/case.ts';
import { normalizedRow } from '../dataset/formats/normalized.ts';
import { printQuery, printSparql } from '../query/print.ts';
import { encodeQuery } from './fairseq.ts';
import type { Row } from './row.ts';

/** Raise this when a format changes: the next export then makes a version though no case changed. */
export const FORMATS_VERSION = 1;

/** A file is its head, its entries with the separator between them, and its tail. All three are ASCII. */
export interface Layout {
  path: string;
  head?: string;
  separator?: string;
  tail?: string;
}

export const HUB_SPLITS: Record<Split, string> = { train: 'train', valid: 'validation', test: 'test' };
export const hubPath = (split: Split): string => `data/${HUB_SPLITS[split]}.jsonl`;

const provenance = ({ source, id, licence, standing, reviewers, split }: Row) => ({
  source,
  source_id: id,
  licence: licence ?? null,
  standing,
  reviewers,
  split,
});

/** Arrow guesses a column's type from its first rows, so nothing here is null and `queries` is never empty. */
export const hubRecord = (row: Row) => ({
  id: row.caseId,
  question: row.question,
  query: row.sparql,
  template: row.template,
  queries: [row.sparql, ...row.queries.slice(1).map(printQuery)],
  tokens: row.tokens,
  ner_tags: row.tags,
  slots: row.mentions.map(({ slot, label, start, end }, at) => ({
    slot,
    value: row.values[at]!,
    text: label ?? '',
    start: start ?? -1,
    end: end ?? -1,
  })),
  shape: row.shape,
  ...provenance(row),
  licence: row.licence ?? '',
});

const qaldRecord = (row: Row) => ({
  id: `${row.caseId}`,
  question: [{ language: 'en', string: row.question }],
  query: { sparql: printSparql(row.queries[0]) },
  answers: [],
  ...provenance(row),
});

const jsonList = (path: string, fields = ''): Layout => ({
  path,
  head: `{${fields}"questions":[`,
  separator: ',',
  tail: '\n]}\n',
});

export interface CaseFile extends Layout {
  split: Split;
  entry(row: Row): string;
}

const filesOf = (split: Split): Omit<CaseFile, 'split'>[] => [
  {
    ...jsonList(`normalized/${split}.json`),
    entry: (row) => `\n${JSON.stringify({ ...normalizedRow(row, row.caseId), ...provenance(row) })}`,
  },
  { path: hubPath(split), entry: (row) => `${JSON.stringify(hubRecord(row))}\n` },
  {
    // Flair finds the validation file by "dev".
    path: `conll/${split === 'valid' ? 'dev' : split}.conll`,
    entry: ({ tokens, tags }) => `${tokens.map((token, at) => `${token}\t${tags[at]}\n`).join('')}\n`,
  },
  { path: `fairseq/${split}.en`, entry: ({ tokens }) => `${tokens.join(' ')}\n` },
  { path: `fairseq/${split}.sparql`, entry: ({ sparql }) => `${encodeQuery(sparql)}\n` },
  { path: `fairseq/${split}.template`, entry: ({ template }) => `${encodeQuery(template)}\n` },
  {
    ...jsonList(`qald/${split}.json`, `"dataset":{"id":"quiddity-${split}"},`),
    entry: (row) => `\n${JSON.stringify(qaldRecord(row))}`,
  },
];

export const CASE_FILES: CaseFile[] = SPLITS.flatMap((split) =>
  filesOf(split).map((file) => ({ ...file, split })),
);
