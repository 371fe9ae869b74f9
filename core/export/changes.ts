/**
 * What changed between two versions. Each keeps a fingerprint of one width for every case id, so that a page of
 * cases is compared by reading one range of bytes.
 */
import { SPLITS } from '../dataset/case.ts';
import { hash } from '../lexicon/terms.ts';
import type { Change } from './api.ts';
import { hubRecord } from './formats.ts';
import type { Row } from './row.ts';

export const FINGERPRINT_BYTES = 8;
const ABSENT = ' '.repeat(FINGERPRINT_BYTES);

/** The split's number, then a hash of the content. */
const fingerprintOf = (row: Row): string =>
  `${SPLITS.indexOf(row.split)}${hash(JSON.stringify(hubRecord(row)))}`.padEnd(FINGERPRINT_BYTES);

/** The case ids above `after`, up to `last`. */
export interface IdRange {
  after: number;
  last: number;
}

export function fingerprintsOf(rows: Row[], { after, last }: IdRange): string[] {
  const fingerprints = Array<string>(last - after).fill(ABSENT);
  for (const row of rows) fingerprints[row.caseId - after - 1] = fingerprintOf(row);
  return fingerprints;
}

function changeOf(before: string, now: string): Change {
  if (before === ABSENT) return 'added';
  if (now === ABSENT) return 'removed';
  return before[0] === now[0] ? 'changed' : 'moved';
}

/** `earlier` is the previous version's part of the range, which may end sooner. */
export const changesOf = (earlier: string, fingerprints: string[], { after }: IdRange) =>
  fingerprints.flatMap((now, at) => {
    const before = earlier.slice(at * FINGERPRINT_BYTES, (at + 1) * FINGERPRINT_BYTES) || ABSENT;
    return before === now ? [] : { id: after + at + 1, change: changeOf(before, now) };
  });
