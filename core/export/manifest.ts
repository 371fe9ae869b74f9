/** A version's account of itself: the manifest's counts, and the cleaning report. */
import type { CleaningCount } from '../review/batch.ts';
import type { Manifest } from './api.ts';
import { countsOf, totalsOf } from './tally.ts';
import type { Tally } from './tally.ts';

type Given = Pick<Manifest, 'version' | 'createdAt' | 'previous' | 'preview' | 'files'>;

export function manifestOf(tally: Tally, { preview, files, ...given }: Given): Manifest {
  const { imported = 0, accepted = 0 } = totalsOf(tally, 'standing');
  return {
    name: 'quiddity',
    ...given,
    cases: imported + accepted,
    accepted,
    splits: { train: 0, valid: 0, test: 0, ...totalsOf(tally, 'split') },
    shapes: totalsOf(tally, 'shape'),
    sources: countsOf(tally, 'source').map(({ names: [name, licence], cases }) => ({
      name: name!,
      licence: licence || null,
      cases,
    })),
    changes: { added: 0, removed: 0, changed: 0, moved: 0, ...totalsOf(tally, 'change') },
    preview,
    files,
  };
}

export const reportOf = (tally: Tally, atImport: CleaningCount[]) => ({
  leftOut: totalsOf(tally, 'left-out'),
  leftOutBySource: countsOf(tally, 'left-out').map(({ names: [reason, source], cases }) => ({
    source,
    reason,
    cases,
  })),
  atImport,
});
