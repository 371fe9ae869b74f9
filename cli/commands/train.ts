import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { copyFile, mkdir, readFile, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { InputError } from '../../core/errors.ts';
import type { Manifest } from '../../core/model/bundle.ts';
import { wordPieces } from '../../core/model/input.ts';
import { verifyBundle } from '../bundle.ts';
import { openGraph } from '../graph/store.ts';
import { lexiconInFile } from '../lexicon.ts';
import { lockOrRefuse } from '../lock.ts';
import { installedBundle, refuseInstalled } from '../model/installed.ts';
import { formatCount, printable } from '../progress.ts';
import { rowsOf, trainingData, withRehearsal } from '../train/data.ts';
import type { TrainingCase } from '../train/data.ts';
import { writeExamples } from '../train/prepare.ts';
import { exitOnSignals, openTrainer } from '../train/python.ts';
import { release } from '../train/release.ts';
import { fromOption, openSource } from '../train/source.ts';
import { stateOption, wholeNumber } from './options.ts';

const ENCODER = 'sentence-transformers/all-MiniLM-L6-v2';
/** Half of that encoder's. */
const UNITS = 768;
const EPOCHS = 16;
const CONTINUING_EPOCHS = 2;
const REHEARSED = 8000;

interface TrainOptions {
  from: string;
  out: string;
  state: string;
  continue?: string | true;
  rehearse?: number;
  encoder?: string;
  units?: number;
  epochs?: number;
  seed: number;
  keep?: true;
}

type Base = Manifest & { folder: string };

const readJson = async (folder: string, name: string) =>
  JSON.parse(await readFile(join(folder, name), 'utf8'));

async function baseOf({ continue: bundle, rehearse, units, state }: TrainOptions): Promise<Base | undefined> {
  if (!bundle && rehearse !== undefined) throw new InputError('--rehearse needs --continue.');
  if (!bundle) return undefined;
  if (units) throw new InputError('--continue keeps the encoder as it is, and takes no --units.');
  const folder = resolve(bundle === true ? await installedBundle(state) : bundle);
  return { ...(await verifyBundle(folder)), folder };
}

function announce(base: Base, train: TrainingCase[]): void {
  const reviewed = train.filter(({ isReviewed }) => isReviewed).length;
  console.error(
    `Continuing from ${base.version}, on ${formatCount(reviewed)} reviewed cases and ${formatCount(train.length - reviewed)} others.`,
  );
  const sources = new Set(train.map(({ source }) => source));
  const missing = Object.keys(base.training.cases).filter((source) => !sources.has(source));
  if (missing.length > 0)
    console.error(
      printable(`It may forget what it learned from sources that the data lacks: ${missing.join(', ')}.`),
    );
}

async function train(options: TrainOptions): Promise<void> {
  const { from, out, state, seed, rehearse = REHEARSED } = options;
  await refuseInstalled(state, out);
  const base = await baseOf(options);
  const settings = {
    encoder: options.encoder ?? base?.training.encoder ?? ENCODER,
    units: options.units ?? base?.training.units ?? UNITS,
    epochs: options.epochs ?? (base ? CONTINUING_EPOCHS : EPOCHS),
    seed,
    ...(base && { continued: { from: base.version, rehearse } }),
  };
  const source = await openSource(from);
  const texts = [await source('train'), await source('valid')] as const;
  const rows = rowsOf(texts[0], 'train');
  const graph = await openGraph(state);
  const lexicon = lexiconInFile(graph.lexiconFile);
  const data = await trainingData(
    [...(base ? withRehearsal(rows, rehearse, seed) : rows), ...rowsOf(texts[1], 'valid')],
    lexicon,
  );
  if (base) announce(base, data.train);
  // Fails now, rather than after an hour, if the folder cannot be made.
  await mkdir(out, { recursive: true });

  // The same inputs lead to the same folder, which is all that resuming takes.
  const inputs = [texts.map((text) => hash('sha256', text)), graph.counts, ...Object.values(settings)];
  const work = resolve(state, 'training', hash('sha256', JSON.stringify(inputs)).slice(0, 12));
  using _lock = lockOrRefuse(`${work}.lock`, 'training with the same data and settings');
  const encoder = existsSync(settings.encoder) ? resolve(settings.encoder) : settings.encoder;
  const trainer = await openTrainer(state, {
    work,
    encoder,
    units: settings.units,
    epochs: settings.epochs,
    seed,
    ...(base && { base: base.folder }),
  });
  exitOnSignals();
  console.error(`Working in ${work}`);

  if (!existsSync(join(work, 'sizes.json'))) {
    await mkdir(work, { recursive: true });
    await (base
      ? copyFile(join(base.folder, 'tokenizer.json'), join(work, 'tokenizer.json'))
      : trainer.run('tokenizer'));
    const pieces = wordPieces(await readJson(work, 'tokenizer.json'));
    await writeExamples(work, data, lexicon, pieces, {
      base: base && (await readJson(base.folder, 'vocabulary.json')),
      seed,
    });
  }
  await trainer.run('train');

  const bySource = [...Map.groupBy(data.train, (item) => item.source)];
  const cases = Object.fromEntries(bySource.map(([name, own]) => [name, own.length]));
  const { version, validation } = await release({
    work,
    out,
    state,
    trainer,
    lexicon,
    graph,
    data,
    training: { ...settings, cases },
    inherited: base?.calibration,
  });
  if (!options.keep) await rm(work, { recursive: true });
  console.log(`Wrote bundle ${version} to ${out}.`);
  console.log(
    `Exact match on ${validation!.questions} validation cases: ${validation!.pytorch} in PyTorch, ${validation!.int8} as int8.`,
  );
  console.log(`Compare it with the installed model: quiddity model gate ${out} --from ${from}`);
}

export const trainCommand = (): Command =>
  new Command('train')
    .description('train a model bundle; after an interruption, the same command resumes')
    .addOption(fromOption())
    .requiredOption('--out <dir>', 'where to write the bundle')
    .option('--continue [bundle]', 'teach the reviewed cases to the installed model, or to this bundle')
    .option(
      '--rehearse <count>',
      `with --continue, how many unreviewed cases to train on beside them (default: ${REHEARSED})`,
      wholeNumber(0),
    )
    .option('--encoder <name>', `an uncased BERT model on Hugging Face, or its folder (default: ${ENCODER})`)
    .option(
      '--units <count>',
      `the most inner units that a layer of the encoder keeps; fewer are faster (default: ${UNITS})`,
      wholeNumber(1),
    )
    .option(
      '--epochs <count>',
      `passes over the data (default: ${EPOCHS}, or ${CONTINUING_EPOCHS} with --continue)`,
      wholeNumber(1),
    )
    .option('--seed <number>', 'the seed of every random choice', wholeNumber(0), 1)
    .option('--keep', "keep the checkpoint and the prepared examples in the state's folder")
    .addOption(stateOption())
    .action(train);
