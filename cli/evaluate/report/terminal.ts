import type { GoldProblem, SetReport } from '../../../core/metrics/report.ts';
import { printable, table } from '../../progress.ts';
import { detailTables } from './details.ts';
import { firstFew } from './format.ts';
import { summaryTables } from './summary.ts';
import type { Table } from './summary.ts';

export const GOLD_PROBLEMS: Record<GoldProblem['problem'], string> = {
  unusable: 'Gold queries that cannot be read, counted as wrong',
  failed: 'Gold answers that could not be had, left out of the answer scores',
  empty: 'Gold queries that find nothing, left out of the answer scores',
};

const printed = ({ title, headings, rows, textColumns }: Table): string =>
  `${title}\n${table(headings, rows, textColumns)}`;

export function terminalReport(sets: SetReport[], isFull: boolean): string {
  const details = sets.flatMap((set) =>
    isFull ? detailTables(set).map((each) => ({ ...each, title: `${set.name}: ${each.title}` })) : [],
  );
  const problems = sets.flatMap(({ name, goldProblems }) =>
    [...Map.groupBy(goldProblems, ({ problem }) => problem)].map(
      ([problem, all]) => `${name}: ${GOLD_PROBLEMS[problem]}: ${firstFew(all.map(({ id }) => id))}.`,
    ),
  );
  const blocks = [...[...summaryTables(sets), ...details].map(printed), problems.join('\n')];
  return printable(blocks.filter(Boolean).join('\n\n'));
}
