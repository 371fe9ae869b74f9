/** The first export of simulated cases, and its download. */
import { join } from 'node:path';
import { InputError } from '../../core/errors.ts';
import { runExport } from '../commands/export.ts';
import { copyExport } from '../dataset/copy-export.ts';
import { formatCount } from '../progress.ts';
import { Samples } from './figures.ts';
import type { Timing } from './figures.ts';
import { HEAP_LIMIT_MB, newestWorkerd, timeCommand, withHeapLimit } from './processes.ts';
import { fillExportedCases, withDatabase } from './review-database.ts';
import { startProduct } from './setup.ts';
import type { Part, Setup } from './setup.ts';

async function overHttp(setup: Setup, state: string, size: string): Promise<Timing[]> {
  await using product = await withHeapLimit(() => startProduct({ ...setup, state }, { reviews: state }));
  const times = new Samples();
  const { version, error } = await times.time(`Export, ${size}`, () => runExport(product.url, setup.report));
  if (!version) throw new InputError(`The export made no version. ${error}`);
  const start = performance.now();
  const { files } = await copyExport(product.url, version, join(state, 'copy'), setup.report);
  const megabytes = Math.round(files.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6);
  times.add(`Download, ${formatCount(megabytes)} MB`, performance.now() - start);
  return times.all(newestWorkerd().peakMb());
}

export const exporting: Part = async (setup) => {
  const timings = [];
  for (const count of setup.full ? [70_000, 700_000] : [2000, 20_000]) {
    const [state, size] = [await setup.scratch(), `${formatCount(count)} cases`];
    await withDatabase(state, (DB) => fillExportedCases(DB, count));
    timings.push(...(await overHttp(setup, state, size)));
    const args = [
      'dataset',
      'export',
      '--out',
      join(state, 'copy'),
      '--state',
      state,
      '--models',
      setup.models,
    ];
    timings.push(await timeCommand(`dataset export, ${size}, none changed`, args));
  }
  return { timings, notes: [`The JavaScript heap of each first export was limited to ${HEAP_LIMIT_MB} MB.`] };
};
