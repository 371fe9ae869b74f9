/** The tables of one set. */
import type { Group, SetReport, SystemReport } from '../../../core/metrics/report.ts';
import { formatCount } from '../../progress.ts';
import { figure, labelOf, NONE, withInterval } from './format.ts';
import { scoresOf, trimmed } from './summary.ts';
import type { Table } from './summary.ts';

const overlap = (stem: string): string[] =>
  ['Micro', 'Macro'].flatMap((mean) => ['Precision', 'Recall', 'F1'].map((part) => stem + mean + part));

function byGroup(
  title: string,
  heading: string,
  groups: (Pick<Group, 'name' | 'scores'> & Partial<Group>)[] = [],
  measures: string[],
): Table[] {
  const rows = groups.map(({ name, questions, scores }) => [
    name,
    questions ? formatCount(questions) : NONE,
    ...measures.map((measure) => figure(measure, scores[measure])),
  ]);
  return trimmed({ title, headings: [heading, 'Questions', ...measures.map(labelOf)], rows }, 2);
}

function everyMeasure(set: SetReport): Table[] {
  const columns = scoresOf(set);
  const measures = new Set(columns.flatMap(({ scores }) => Object.keys(scores)));
  return trimmed({
    title: 'Every measure, with its 95% interval',
    headings: ['Measure', ...columns.map(({ name }) => name)],
    rows: [...measures].map((measure) => [
      labelOf(measure),
      ...columns.map(({ scores }) => withInterval(measure, scores[measure])),
    ]),
  });
}

function byStage({ systems, questions }: SetReport): Table[] {
  const staged = systems.filter((system) => system.byStage);
  const cell = (count: number): string => `${formatCount(count)} (${figure('', (100 * count) / questions)}%)`;
  return trimmed({
    title: 'Errors by stage',
    headings: ['Template', 'Entities', 'Slots', ...staged.map(({ name }) => name)],
    rows: (staged[0]?.byStage ?? []).map(({ template, entities, slots }, at) => [
      ...[template, entities, slots].map((isRight) => (isRight ? 'right' : 'wrong')),
      ...staged.map((system) => cell(system.byStage![at]!.questions)),
    ]),
    textColumns: 3,
  });
}

const GROUPED = ['exactMatch', 'templateMatch', 'entityMacroF1', 'answerMacroF1'];

const breakdowns = ({ name, byBaseTemplate, byNovelty }: SystemReport): Table[] => [
  ...byGroup(`${name} by base template`, 'Base template', byBaseTemplate, [
    ...GROUPED,
    'entitiesGivenTemplate',
    'slotsGivenBoth',
  ]),
  ...byGroup(`${name} by what training had`, 'Split', byNovelty, GROUPED),
];

export const detailTables = (set: SetReport): Table[] => [
  ...everyMeasure(set),
  ...byStage(set),
  ...set.systems.flatMap(breakdowns),
  ...byGroup('Each stage with gold input', 'Stage', set.stages, [
    'exactMatch',
    'templateMatch',
    'entityMacroF1',
    'taggerMicroF1',
    'slotMicroF1',
  ]),
  ...byGroup('Standard against force filling', 'Filling', set.stages?.slice(0, 2), overlap('slot')),
  ...byGroup('Linkers and their ensembles', 'Linker', set.linkers, overlap('entity')),
];
