import { setTimeout } from 'node:timers/promises';
import { Command } from 'commander';
import { InputError } from '../../core/errors.ts';
import type { Run, RunStarted } from '../../core/export/api.ts';
import { callServer } from '../client.ts';
import { copyExport } from '../dataset/copy-export.ts';
import { formatCount, formatCounts, printable, progress } from '../progress.ts';
import { withReviews } from '../server/server.ts';
import type { ServerOptions } from '../server/server.ts';
import { modelsOption, siteOption, stateOption } from './options.ts';

const POLL_MS = 250;

/** Waits out an export that is running already, whose snapshot may be older than this call. */
export async function runExport(server: string, onStage: (stage: string) => void): Promise<Run> {
  const call = async <Reply>(path: string, method = 'GET') =>
    (await callServer(new URL(`/api/exports${path}`, server), { method })).json() as Promise<Reply>;
  const { id, joined } = await call<RunStarted>('', 'POST');
  for (;;) {
    const run = await call<Run>(`/runs/${id}`);
    if (run.status !== 'running') return joined ? runExport(server, onStage) : run;
    onStage(run.stage);
    await setTimeout(POLL_MS);
  }
}

async function exportTo({ out, ...options }: ServerOptions & { out: string }): Promise<void> {
  const line = progress();
  await withReviews(options, async (url) => {
    const { status, stage, version, error } = await runExport(url, (stage) =>
      line.update(`Exporting: ${stage}`),
    );
    if (status === 'failed') throw new InputError(printable(`The export failed while ${stage}. ${error}`));
    if (!version)
      throw new InputError('There is nothing to export. Import a question set, or accept cases at /review.');
    const manifest = await copyExport(url, version, out, (path) => line.update(`Copying ${path}`));
    const { cases, splits, previous, changes, sources } = manifest;
    line.done();
    console.log(
      `Version ${version} is in ${out}, with ${formatCount(cases)} cases: ${formatCounts(splits)}.`,
    );
    if (status === 'unchanged') console.log('No case has changed since it was made.');
    else if (previous) console.log(`Since ${previous}: ${formatCounts(changes)}.`);
    const unlicensed = sources.filter(({ licence }) => !licence).map(({ name }) => name);
    if (unlicensed.length > 0)
      console.log(printable(`A deployment would leave out what has no licence: ${unlicensed.join(', ')}.`));
  }).finally(line.done);
}

export const exportCommand = (): Command =>
  new Command('export')
    .description('run the nightly export now, and copy its version to a folder')
    .requiredOption('--out <dir>', 'where to write manifest.json and the files that it lists')
    .addOption(siteOption())
    .addOption(modelsOption())
    .addOption(stateOption())
    .action(exportTo);
