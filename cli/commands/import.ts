import { join } from 'node:path';
import { Command, Option } from 'commander';
import type { Finding } from '../../core/dataset/case.ts';
import { summarize } from '../../core/dataset/report.ts';
import { InputError } from '../../core/errors.ts';
import { predictAll, saveFiles } from '../../core/review/upload.ts';
import type { UploadOptions, UploadReport } from '../../core/review/upload.ts';
import { callServer } from '../client.ts';
import { fileAt, jsonRows, writeWhole } from '../dataset/files.ts';
import { formatCount, formatCounts, printable, progress } from '../progress.ts';
import { withReviews } from '../server/server.ts';
import type { ServerOptions } from '../server/server.ts';
import { modelsOption, siteOption, stateOption } from './options.ts';

type Options = ServerOptions & Pick<UploadOptions, 'split' | 'licence'> & { predict: boolean };

const SHOWN_FINDINGS = 10;
const STAGES = {
  cleaning: 'Cleaning',
  saving: 'Saving',
  predicting: 'The model is reading the cases (stop at will: the next import goes on)',
};

const post = async (url: URL, body: unknown): Promise<unknown> =>
  (await callServer(url, { method: 'POST', body: JSON.stringify(body) })).json();

const findingLine = ({ source, position, reason, detail }: Finding): string =>
  printable(`${source}, ${position}: ${detail ? `${reason}: ${detail}` : reason}`);

async function showReport(
  { added, known, findings, unlicensed }: UploadReport,
  state: string,
): Promise<void> {
  const dropped = findings.filter(({ action }) => action === 'dropped');
  for (const finding of dropped.slice(0, SHOWN_FINDINGS)) console.error(findingLine(finding));
  console.log(`${formatCount(added)} added, ${formatCount(known)} already there.`);
  for (const [action, counts] of Object.entries(summarize([], findings).reasons))
    console.log(`${action}: ${formatCounts(counts)}`);
  const file = join(state, 'import-report.json');
  await writeWhole(file, `{"findings":${jsonRows(findings)}}\n`);
  if (findings.length > 0) console.log(`Each row's reason is in ${file}.`);
  if (unlicensed > 0)
    console.log(
      `No licence was named for ${formatCount(unlicensed)}. Public downloads need one: see --licence.`,
    );
  if (added + known === 0) throw new InputError('No row could be imported.');
}

async function importFiles(names: string[], { split, licence, predict, ...server }: Options): Promise<void> {
  const files = await Promise.all(names.map(fileAt));
  const line = progress();
  await withReviews(server, async (url) => {
    const options: UploadOptions = {
      split,
      licence,
      post: (path, body) => post(new URL(path, url), body),
      onProgress: (stage, done, total) =>
        line.update(`${STAGES[stage]}: ${formatCount(done)} of ${formatCount(total)}`),
    };
    await showReport(await saveFiles(files, options).finally(line.done), server.state);
    const read = predict ? await predictAll(options).finally(line.done) : 0;
    if (read > 0) console.log(`The model has read ${formatCount(read)} open cases, which orders the queue.`);
  });
}

export const importCommand = (): Command =>
  new Command('import')
    .description('load question sets and lists of questions for review, with or without a running server')
    .argument(
      '<files...>',
      'what `dataset normalize` reads, or questions as text, or CSV with a question column',
    )
    .addOption(new Option('--split <split>', 'for rows that name none').choices(['train', 'test']))
    .option('--licence <name>', 'for rows that name none, such as CC-BY-4.0; public downloads need one')
    .option('--no-predict', 'save the cases, and leave the model to read them at a later import')
    .addOption(siteOption())
    .addOption(modelsOption())
    .addOption(stateOption())
    .action(importFiles);
