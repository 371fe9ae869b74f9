import { Command } from 'commander';
import { InputError } from '../../core/errors.ts';
import type { Comparison } from '../../core/metrics/gate.ts';
import { gate } from '../model/gate.ts';
import { checkedVersion, installedBundle, promote, promotions, rollBack } from '../model/installed.ts';
import { printable, table } from '../progress.ts';
import { fromOption } from '../train/source.ts';
import { stateOption } from './options.ts';

interface Options {
  state: string;
}

const HEADINGS = ['Set', 'Questions', 'Installed', 'Candidate', 'Gained', 'Lost'];
const TAKES_EFFECT = 'A running `quiddity serve` switches to it. A deployment needs `quiddity deploy`.';

function cellsOf({ set, questions, installed, candidate, gained, lost }: Comparison): string[] {
  const share = (right: number): string => ((100 * right) / questions).toFixed(1);
  return [set, `${questions}`, share(installed), share(candidate), `${gained}`, `${lost}`];
}

async function runGate(bundle: string, { state, from, json }: Options & { from: string; json?: true }) {
  const verdict = await gate(state, bundle, from);
  console.log(
    json ? JSON.stringify(verdict, null, 2) : printable(table(HEADINGS, verdict.comparisons.map(cellsOf))),
  );
  if (verdict.refusals.length > 0)
    throw new InputError(printable(['Refused.', ...verdict.refusals].join('\n')));
  console.error(`Passed. Install it with: quiddity model promote ${bundle}`);
}

async function showInstalled({ state }: Options): Promise<void> {
  const folder = await installedBundle(state);
  const origin = (await promotions(state)).length > 0 ? 'promoted' : 'released';
  console.log(`The installed model is ${await checkedVersion(folder)} (${origin}), in ${folder}.`);
}

const subcommand = (name: string, description: string): Command =>
  new Command(name).description(description).addOption(stateOption());

export const modelCommand = (): Command =>
  new Command('model')
    .description('judge a trained bundle, install it, and undo that')
    .addCommand(
      subcommand('gate', 'compare a bundle with the installed model, and fail on a regression')
        .argument('<bundle>', 'a folder written by `quiddity train`')
        .addOption(fromOption())
        .option('--json', 'print the comparison as JSON')
        .action(runGate),
    )
    .addCommand(
      subcommand('promote', 'install a bundle that passed the gate, for this state and its next deployment')
        .argument('<bundle>', 'a folder that passed `quiddity model gate`')
        .action(async (bundle: string, { state }: Options) => {
          console.log(`Installed model ${await promote(state, bundle)}. ${TAKES_EFFECT}`);
        }),
    )
    .addCommand(
      subcommand('rollback', 'go back to the model that was installed before').action(
        async (options: Options) => {
          console.log(`Rolled back. That bundle stays in ${await rollBack(options.state)}.`);
          await showInstalled(options);
          console.log(TAKES_EFFECT);
        },
      ),
    )
    .addCommand(subcommand('status', 'name the installed model').action(showInstalled));
