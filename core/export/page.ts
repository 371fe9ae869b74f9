/** One page of a snapshot, as its share of every file and of the counts. */
import type { PreviewRow } from './api.ts';
import { changesOf, fingerprintsOf } from './changes.ts';
import type { IdRange } from './changes.ts';
import { CASE_FILES } from './formats.ts';
import type { Layout } from './formats.ts';
import { pageParser, rowOf } from './row.ts';
import type { Chosen, LeftOut } from './select.ts';
import { count } from './tally.ts';
import type { Tally } from './tally.ts';

export const PREVIEW_ROWS = 5;
/** Kept with a version, and not served. */
export const FINGERPRINTS = 'fingerprints';

/** The files that pages add to, in the order of a page's `parts`. */
export const PAGED_FILES: Layout[] = [...CASE_FILES, { path: 'changes.jsonl' }, { path: FINGERPRINTS }];

export interface Page {
  /** Every entry follows its file's separator. */
  parts: Blob[];
  tally: Tally;
  preview: PreviewRow[];
}

export function renderPage(
  { chosen, leftOut }: { chosen: Chosen[]; leftOut: LeftOut[] },
  range: IdRange,
  earlierFingerprints: string,
): Page {
  const parse = pageParser();
  const rows = chosen.map((each) => rowOf(each, parse));
  const fingerprints = fingerprintsOf(rows, range);
  const changes = changesOf(earlierFingerprints, fingerprints, range);

  const tally: Tally = {};
  for (const { split, shape, standing, source, licence = '' } of rows) {
    count(tally, ['split', split]);
    count(tally, ['shape', shape]);
    count(tally, ['standing', standing]);
    count(tally, ['source', source, licence]);
  }
  for (const { reason, source } of leftOut) count(tally, ['left-out', reason, source]);
  for (const { change } of changes) count(tally, ['change', change]);

  const bySplit = Map.groupBy(rows, ({ split }) => split);
  const partOf = (entries: string[]): Blob => new Blob([entries.join('')]);
  return {
    parts: [
      ...CASE_FILES.map(({ split, separator = '', entry }) =>
        partOf((bySplit.get(split) ?? []).map((row) => separator + entry(row))),
      ),
      partOf(changes.map((change) => `${JSON.stringify(change)}\n`)),
      partOf(fingerprints),
    ],
    tally,
    preview: rows.slice(0, PREVIEW_ROWS).map(({ question, sparql, source, split, reviewers }) => ({
      question,
      query: sparql,
      source,
      split,
      reviewers,
    })),
  };
}
