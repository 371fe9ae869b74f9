/** The tables that cover all sets at once. */
import type { Estimate } from '../../../core/metrics/bootstrap.ts';
import type { SetReport } from '../../../core/metrics/report.ts';
import { formatCount } from '../../progress.ts';
import { figure, labelOf, NONE, pValue, withInterval } from './format.ts';

export interface Table {
  title: string;
  headings: string[];
  rows: string[][];
  /** How many of the first columns are text. One by default. */
  textColumns?: number;
}

/** Leaves out the columns that hold nothing, then the rows that hold no figure, and the table if none is left. */
export function trimmed(table: Table, labels = table.textColumns ?? 1): Table[] {
  const rows = table.rows.filter((row) => row.slice(labels).some((cell) => cell !== NONE));
  const kept = (cells: string[]): string[] => cells.filter((_, at) => rows.some((row) => row[at] !== NONE));
  return rows.length > 0 ? [{ ...table, headings: kept(table.headings), rows: rows.map(kept) }] : [];
}

export interface Column {
  name: string;
  questions: number;
  scores: Record<string, Estimate>;
}

/** Each system over all questions, and again over those that it attempted if they are fewer. */
export const scoresOf = ({ systems, questions }: SetReport): Column[] =>
  systems.flatMap(({ name, scores, attempted, attemptedScores }) => [
    { name, questions, scores },
    ...(attemptedScores
      ? [{ name: `${name}, attempted`, questions: attempted, scores: attemptedScores }]
      : []),
  ]);

const HEADLINES = {
  templateMatch: 'Template match',
  entityMacroF1: 'Entity F1',
  propertyMacroF1: 'Property F1',
  taggerMicroF1: 'Tagger F1',
  slotMicroF1: 'Slot F1',
};
const COMPARED = ['exactMatch', 'bleu', ...Object.keys(HEADLINES), 'answerMacroF1', 'qaldF1'];

export function summaryTables(sets: SetReport[]): Table[] {
  const rows = sets.flatMap((set) => scoresOf(set).map((column) => ({ set: set.name, ...column })));
  const bySystem = (title: string, headings: string[], cells: (column: Column) => string[]): Table[] =>
    trimmed(
      {
        title,
        headings: ['Set', 'System', 'Questions', ...headings],
        rows: rows.map((row) => [row.set, row.name, ...cells(row)]),
        textColumns: 2,
      },
      3,
    );
  const values = ({ scores }: Column, measures: string[]): string[] =>
    measures.map((measure) => figure(measure, scores[measure]?.value));
  const sureness = ['coverage', 'sureExactMatch', 'sureAndWrong'];
  const comparisons = sets.flatMap((set) =>
    set.systems.flatMap(({ name, comparisons }) =>
      comparisons.flatMap(({ against, differences }) =>
        COMPARED.filter((measure) => differences[measure]).map((measure) => {
          const gap = differences[measure]!;
          const figures = [formatCount(gap.questions), withInterval(measure, gap), pValue(gap)];
          return [set.name, `${name} less ${against}`, labelOf(measure), ...figures];
        }),
      ),
    ),
  );
  return [
    ...bySystem('Queries', ['Exact match (95%)', ...Object.values(HEADLINES)], (row) => [
      formatCount(row.questions),
      withInterval('exactMatch', row.scores.exactMatch),
      ...values(row, Object.keys(HEADLINES)),
    ]),
    ...bySystem('Answers', ['Answer F1 (95%)', 'Top 5', 'QALD F1'], (row) => [
      formatCount(row.scores.answerMacroF1?.questions ?? 0),
      withInterval('answerMacroF1', row.scores.answerMacroF1),
      ...values(row, ['answerTop5MacroF1', 'qaldF1']),
    ]),
    ...bySystem('Replies that are not unsure', sureness.map(labelOf), (row) => [
      formatCount(row.questions),
      ...values(row, sureness),
    ]),
    ...trimmed({
      title: 'Paired tests',
      headings: ['Set', 'Systems', 'Measure', 'Questions', 'Difference (95%)', 'p'],
      rows: comparisons,
      textColumns: 3,
    }),
  ];
}
