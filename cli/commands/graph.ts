import { Command } from 'commander';
import { bytesOf, readDump } from '../graph/read-dump.ts';
import { importGraph, resetGraph } from '../graph/store.ts';
import { importSummary } from '../graph/summary.ts';
import { progress } from '../progress.ts';
import { stateOption } from './options.ts';

export function graphCommand(): Command {
  const graph = new Command('graph').description('choose the graph that answers questions');

  graph
    .command('import')
    .description('use a Wikidata JSON dump, or a subset of one, in place of the starter graph')
    .argument('<file>', 'plain or gzip; "-" reads standard input')
    .addOption(stateOption())
    .action(async (file: string, { state }: { state: string }) => {
      const { update, done } = progress();
      const imported = await importGraph(state, readDump(bytesOf(file)), update).finally(done);
      console.log(importSummary(imported));
    });

  graph
    .command('reset')
    .description('delete the imported graph and return to the starter graph')
    .addOption(stateOption())
    .action(({ state }: { state: string }) => {
      console.log(
        `${resetGraph(state) ? 'Removed the' : 'There is no'} imported graph. The starter graph answers.`,
      );
    });

  return graph;
}
