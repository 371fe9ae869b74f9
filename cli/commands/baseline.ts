import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { Argument, Command, Option } from 'commander';
import { hasText } from '../../core/dataset/clean.ts';
import { InputError } from '../../core/errors.ts';
import { MAX_QUESTION_LENGTH } from '../../core/reply.ts';
import { codePointLength } from '../../core/text/tokens.ts';
import { isTrained, MODELS, prepareFolder, SIZES, trainedSettings } from '../baseline/folder.ts';
import type { Model, Settings } from '../baseline/folder.ts';
import { predictionsOf } from '../baseline/predict.ts';
import { startTask } from '../baseline/python.ts';
import { readQuestionFiles, refuseReplacing, writeWhole } from '../dataset/files.ts';
import { lockOrRefuse } from '../lock.ts';
import { formatCount, printable } from '../progress.ts';
import { succeed } from '../train/python.ts';
import { openFiles } from '../train/source.ts';
import { stateOption, wholeNumber } from './options.ts';

const ENCODER = 'sentence-transformers/all-MiniLM-L6-v2';
const THESIS_EPOCHS = 40;
const SMALL_EPOCHS: Record<Model, number> = { query: 4, template: 8, tagger: 2 };

type Places = { out: string; state: string };
type TrainOptions = Places & Omit<Settings, 'model' | 'epochs'> & { from: string; epochs?: number };

function encoderOf(model: Model, { size, encoder }: TrainOptions): string | undefined {
  if (model === 'tagger' && size === 'small')
    return encoder && existsSync(encoder) ? resolve(encoder) : (encoder ?? ENCODER);
  if (encoder) throw new InputError('--encoder is for the tagger in its small size.');
  return undefined;
}

async function train(model: Model, options: TrainOptions): Promise<void> {
  const { from, out, state, size, seed } = options;
  const epochs = options.epochs ?? (size === 'thesis' ? THESIS_EPOCHS : SMALL_EPOCHS[model]);
  const settings = { model, size, epochs, seed, encoder: encoderOf(model, options) };
  using _lock = lockOrRefuse(
    resolve(state, 'training', `${hash('sha256', resolve(out)).slice(0, 12)}.lock`),
    `training into ${out}`,
  );
  await prepareFolder(out, await openFiles(from), settings);
  if (!isTrained(out))
    await succeed(
      await startTask('train', { model, folder: out, state }),
      'Training stopped. The same command resumes from its last checkpoint.',
    );
  console.log(`The ${model} model is in ${out}.`);
}

async function predict(folder: string, files: string[], { out, state }: Places): Promise<void> {
  const { model } = await trainedSettings(folder);
  refuseReplacing(files, [out]);
  const read = await readQuestionFiles(files);
  for (const { source, position, detail } of read.findings)
    console.error(printable(`Left out ${source}, ${position}: ${detail}`));
  const worded = read.cases.filter(({ question }) => hasText(question));
  const cases = worded.filter(({ question }) => codePointLength(question!) <= MAX_QUESTION_LENGTH);
  if (cases.length < worded.length)
    console.error(
      `Left out for having over ${MAX_QUESTION_LENGTH} characters: ${worded.length - cases.length}.`,
    );
  if (cases.length === 0) throw new InputError('The files hold no question to read.');
  // Fails now, rather than after the work, if the folder cannot be made.
  await mkdir(dirname(out), { recursive: true });
  const predictions = await predictionsOf({ model, folder, state }, cases);
  await writeWhole(out, predictions.map((line) => `${JSON.stringify(line)}\n`).join(''));
  console.log(`Wrote ${formatCount(predictions.length)} predictions to ${out}.`);
}

const trainCommand = (): Command =>
  new Command('train')
    .description('train one of the models; after an interruption, the same command resumes')
    .addArgument(
      new Argument('<model>', 'ConvS2S for whole queries or for templates, or the Flair tagger').choices(
        MODELS,
      ),
    )
    .requiredOption('--from <dir-or-url>', 'an export, as a folder or as https://SITE/api/datasets/latest')
    .requiredOption('--out <dir>', 'a new folder for the model and its checkpoint')
    .addOption(new Option('--size <size>', 'for a CPU, or as in the thesis').choices(SIZES).default('small'))
    .option(
      '--epochs <count>',
      `passes over the data (default: ${MODELS.map((model) => `${model} ${SMALL_EPOCHS[model]}`).join(', ')}; ${THESIS_EPOCHS} with --size thesis)`,
      wholeNumber(1),
    )
    .option('--encoder <name>', `the small tagger's embeddings, by name or folder (default: ${ENCODER})`)
    .option('--seed <number>', 'the seed of every random choice', wholeNumber(0), 1)
    .addOption(stateOption())
    .action(train);

const predictCommand = (): Command =>
  new Command('predict')
    .description('write a file for `quiddity evaluate --predictions`')
    .argument('<dir>', 'the folder of a trained model')
    .argument('<files...>', 'question sets, in any format that `dataset normalize` reads')
    .requiredOption('--out <file>', 'where to write the predictions, as JSON Lines')
    .addOption(stateOption())
    .action(predict);

export const baselineCommand = (): Command =>
  new Command('baseline')
    .description("train and run the thesis's own models, to compare with")
    .addCommand(trainCommand())
    .addCommand(predictCommand());
