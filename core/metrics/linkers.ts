/** Each linker alone, every ensemble of them, and the oracle: the thesis's Tables 5.4 and 5.5. */
import type { Annotation } from '../linking/annotation.ts';
import { combine, METHODS, SIZES } from '../linking/ensemble.ts';
import type { Ensemble } from '../linking/ensemble.ts';
import { valuesAt } from './bootstrap.ts';
import { overlapCounts, overlapMeasures } from './overlap.ts';

export interface LinkerCase {
  gold?: string[];
  /** Each linker's annotations, in order of priority. */
  ballots: Annotation[][];
  /** How many entities the predicted template takes. */
  slots: number;
}

export interface LinkerRow {
  name: string;
  ensemble?: Ensemble;
  scores: Record<string, number>;
}

// With no cut, there is no tie to break.
const GRID: Ensemble[] = METHODS.flatMap((method) =>
  SIZES.flatMap((size) =>
    [false, true].flatMap((filterStopWords) =>
      (size === 'all' ? [false] : [false, true]).map((tieBreak) => ({
        method,
        size,
        filterStopWords,
        tieBreak,
      })),
    ),
  ),
);

const nameOf = ({ method, size, filterStopWords, tieBreak }: Ensemble): string =>
  [method, size, filterStopWords && 'stop filter', tieBreak && 'tie-break'].filter(Boolean).join(', ');

export function linkerRows(names: string[], cases: LinkerCase[]): LinkerRow[] {
  function scores(found: (each: LinkerCase) => { id: string }[]): Record<string, number> {
    const rows = cases.map((each) =>
      overlapCounts(
        each.gold,
        found(each).map(({ id }) => id),
      ),
    );
    return valuesAt([{ rows, measures: overlapMeasures('entity') }], [...cases.keys()]);
  }
  return [
    ...names.map((name, at) => ({ name, scores: scores(({ ballots }) => ballots[at]!) })),
    ...GRID.map((ensemble) => ({
      name: nameOf(ensemble),
      ensemble,
      scores: scores(({ ballots, slots }) => combine(ballots, ensemble, slots)),
    })),
    {
      name: 'oracle',
      scores: scores(({ ballots, gold }) => ballots.flat().filter(({ id }) => gold?.includes(id))),
    },
  ];
}
