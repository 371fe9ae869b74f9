import { mkdir } from 'node:fs/promises';
import { installedBundle } from '../model/installed.ts';
import { progress } from '../progress.ts';
import { asking } from './ask.ts';
import { coldStart } from './cold.ts';
import { commands } from './commands.ts';
import { exporting } from './export.ts';
import { targetTable, timingTable } from './figures.ts';
import type { Figures } from './figures.ts';
import { lexicon } from './lexicon.ts';
import { memory } from './memory.ts';
import { pages } from './pages.ts';
import { peers } from './peers.ts';
import { review } from './review.ts';
import { readQuestions, withScratch } from './setup.ts';
import type { Part } from './setup.ts';
import type { BenchOptions, PartName } from '../commands/bench.ts';

const PARTS: Record<PartName, Part> = {
  ask: asking,
  peers,
  cold: coldStart,
  memory,
  lexicon,
  review,
  export: exporting,
  commands,
  pages,
};

export async function bench(
  names: PartName[],
  { state, full = false, json, ...options }: BenchOptions,
): Promise<void> {
  const models = options.models ?? (await installedBundle(state));
  const given = { state, models, full, ...(await readQuestions(options.questions)) };
  const results: Record<string, Figures> = {};
  await mkdir(state, { recursive: true });
  for (const name of names) {
    const line = progress();
    const report = (message: string): void => line.update(`${name}: ${message}`);
    const found = await withScratch(state, (scratch) => PARTS[name]({ ...given, scratch, report })).finally(
      line.done,
    );
    const { timings, notes } = (results[name] = { timings: [], targets: [], notes: [], ...found });
    if (!json)
      console.log([...(timings.length > 0 ? [timingTable(name, timings)] : []), ...notes, ''].join('\n'));
  }
  const targets = Object.values(results).flatMap(({ targets }) => targets);
  if (json) console.log(JSON.stringify(results, null, 2));
  else if (targets.length > 0) console.log(targetTable(targets));
}
