import { join } from 'node:path';
import { Command } from 'commander';
import { SPLITS } from '../../core/dataset/case.ts';
import { normalizeCases, withoutTexts } from '../../core/dataset/normalize.ts';
import { summarize } from '../../core/dataset/report.ts';
import type { CleaningSummary } from '../../core/dataset/report.ts';
import { InputError } from '../../core/errors.ts';
import {
  jsonRows,
  namesForCases,
  readQuestionFiles,
  refuseReplacing,
  splitFile,
  writeNormalized,
  writeWhole,
} from '../dataset/files.ts';
import { openLexicon } from '../lexicon.ts';
import { formatCount, formatCounts, withProgress } from '../progress.ts';
import { stateOption } from './options.ts';

const summaryLines = ({ cases, splits, sources, reasons }: CleaningSummary): string[] => [
  `${formatCount(cases)} cases: ${formatCounts(splits)}`,
  ...Object.entries(sources).map(([source, counts]) => {
    const share = ((100 * counts.aligned) / counts.cases).toFixed(1);
    return `  ${source}: ${formatCount(counts.cases)}, every slot aligned in ${share}%`;
  }),
  ...Object.entries(reasons).map(([action, counts]) => `${action}: ${formatCounts(counts)}`),
];

async function normalize(
  files: string[],
  options: { out: string; state: string; exclude?: string[] },
): Promise<void> {
  const report = join(options.out, 'report.json');
  refuseReplacing(
    [...files, ...(options.exclude ?? [])],
    [report, ...SPLITS.map((split) => splitFile(options.out, split))],
  );
  const read = await readQuestionFiles(files);
  const { kept, excluded } = withoutTexts(read.cases, (await readQuestionFiles(options.exclude ?? [])).cases);
  const namesOf = await namesForCases(kept, await openLexicon(options.state));
  const { cases, findings: cleaned } = normalizeCases(withProgress('Cleaning', kept), namesOf);
  const findings = [...read.findings, ...excluded, ...cleaned];
  const summary = summarize(cases, findings);
  if (cases.length === 0) {
    throw new InputError(
      `No case is left, so nothing was written (${formatCounts(summary.reasons.dropped ?? {}) || 'no rows'}).`,
    );
  }

  await writeNormalized(options.out, cases);
  await writeWhole(report, `{"summary":${JSON.stringify(summary)},\n"findings":${jsonRows(findings)}}\n`);
  for (const { source, position, detail } of read.findings.slice(0, 10))
    console.error(`${source}, ${position}: ${detail}`);
  console.log([...summaryLines(summary), `Each case's reason is in ${report}.`].join('\n'));
}

export const normalizeCommand = (): Command =>
  new Command('normalize')
    .description("clean question sets into a folder to train from, finding mentions by the state's lexicon")
    .argument(
      '<files...>',
      'LC-QuAD 2.0, QALD, SimpleQuestions, WikiWebQuestions, normalized or JSON Lines files',
    )
    .requiredOption('--out <dir>', 'where to write normalized/{train,valid,test}.json and report.json')
    .option('--exclude <files...>', 'drop every case whose text stands in one of these, such as test files')
    .addOption(stateOption())
    .action(normalize);
