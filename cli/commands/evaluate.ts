import { Command, Option } from 'commander';
import { InputError } from '../../core/errors.ts';
import { refuseReplacing, writeWhole } from '../dataset/files.ts';
import { evaluate } from '../evaluate/evaluate.ts';
import { FILLINGS } from '../evaluate/options.ts';
import type { EvaluateOptions } from '../evaluate/options.ts';
import { coveragePlot } from '../evaluate/report/charts.ts';
import { htmlReport } from '../evaluate/report/page.ts';
import { terminalReport } from '../evaluate/report/terminal.ts';
import { sendToReview } from '../evaluate/review.ts';
import { openLexicon } from '../lexicon.ts';
import { printable } from '../progress.ts';
import { httpUrl, modelsOption, stateOption, withGraphOptions } from './options.ts';
import { withServiceOptions } from './service-options.ts';

async function run(files: string[], given: Omit<EvaluateOptions, 'note'>): Promise<void> {
  const { predictions = [], recordedLinker = [], train = [], html, plot, save } = given;
  const inputs = [...files, ...predictions, ...recordedLinker].flatMap((joined) => joined.split(','));
  refuseReplacing([...inputs, ...train], [html, plot, save]);
  const notes: string[] = [];
  const note = (sentence: string): void => {
    notes.push(sentence);
    console.error(printable(sentence));
  };
  const options = { ...given, note };
  const { sets, runs } = await evaluate(files, options);
  console.log(
    options.json ? JSON.stringify({ notes, sets }, null, 2) : terminalReport(sets, options.full === true),
  );
  if (html)
    await writeWhole(html, `${await htmlReport(sets, runs, notes, await openLexicon(options.state))}\n`);
  if (plot) {
    const chart = await coveragePlot(sets);
    if (!chart) throw new InputError('--plot needs a system whose queries have a confidence.');
    await writeWhole(plot, `${chart}\n`);
  }
  if (options.review) console.error(await sendToReview(runs[0]!.trials, options));
}

const repeatable = (flags: string, description: string): Option =>
  new Option(flags, `${description}; may be repeated`).argParser((value, earlier: string[] = []) => [
    ...earlier,
    value,
  ]);

// These read the state's lexicon and graph directly, where --live would go through the Worker's budget.
const local = (flags: string, description: string): Option =>
  new Option(flags, description).conflicts('live');

export const evaluateCommand = (): Command =>
  withServiceOptions(withGraphOptions(new Command('evaluate')))
    .description('score the product, a server or files of predictions on question sets')
    .argument('<files...>', 'question sets, as `dataset normalize` reads them; a comma joins two into one')
    .addOption(modelsOption())
    .addOption(stateOption())
    .option('--fresh', 'forget what earlier runs found, and ask again')
    .optionsGroup('Questions:')
    .addOption(repeatable('--set <name>', 'only this set, such as "lcquad2 (question)"'))
    .option('--labelled', 'only questions whose entities all have a label in the lexicon')
    .optionsGroup('Systems, each tested against the first:')
    .option('--product', 'score Quiddity too, when there are --predictions or a --url')
    .option('--execute', 'let Quiddity check its readings against the graph')
    .option('--url <url>', 'a server that speaks GERBIL’s protocol', httpUrl)
    .addOption(
      repeatable('--predictions <file>', 'a system’s predictions as JSON Lines; a comma merges two files'),
    )
    .addOption(new Option('--filling <method>', 'for predicted templates').choices(FILLINGS).default('force'))
    .optionsGroup('Analyses:')
    .addOption(
      local('--answers', 'run the gold and the predicted queries on the graph, and score the answers'),
    )
    .addOption(local('--file-answers', 'score answers against those in a QALD file').conflicts('answers'))
    .addOption(
      local('--stages', 'each stage with gold input, the two fillings, and the linkers').implies({
        full: true,
      }),
    )
    .addOption(
      repeatable('--recorded-linker <file>', 'predicted entities that join the ensembles')
        .implies({ stages: true, full: true })
        .conflicts('live'),
    )
    .addOption(
      repeatable('--train <file>', 'training questions, to split the results by what they held').implies({
        full: true,
      }),
    )
    .optionsGroup('Output:')
    .option('--full', 'print every measure and analysis')
    .option('--json', 'print them as JSON')
    .option('--html <file>', 'write a report with charts and the list of errors')
    .option('--plot <file>', 'write precision against coverage as SVG')
    .option('--save <file>', 'write the first system’s predictions')
    .option('--review', 'send the validation cases that the first system failed to the review queue')
    .action(run);
