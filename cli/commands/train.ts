import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { wordPieces } from '../../core/model/input.ts';
import { readText, splitFile } from '../dataset/files.ts';
import { openGraph } from '../graph/store.ts';
import { lexiconInFile } from '../lexicon.ts';
import { readTrainingData, writeExamples } from '../train/prepare.ts';
import { openTrainer } from '../train/python.ts';
import { release } from '../train/release.ts';
import { stateOption, wholeNumber } from './options.ts';

interface TrainOptions {
  from: string;
  out: string;
  state: string;
  encoder: string;
  epochs: number;
  seed: number;
  keep?: true;
}

async function train({ from, out, state, keep, ...settings }: TrainOptions): Promise<void> {
  const graph = await openGraph(state);
  const lexicon = lexiconInFile(graph.lexiconFile);
  const data = await readTrainingData(from, lexicon);
  // Fails now, rather than after an hour, if the folder cannot be made.
  await mkdir(out, { recursive: true });

  // The same inputs lead to the same folder, which is all that resuming takes.
  const texts = await Promise.all(['train', 'valid'].map((split) => readText(splitFile(from, split))));
  const inputs = [
    texts.map((text) => hash('sha256', text)),
    graph.counts,
    settings.encoder,
    settings.epochs,
    settings.seed,
  ];
  const work = resolve(state, 'training', hash('sha256', JSON.stringify(inputs)).slice(0, 12));
  const encoder = existsSync(settings.encoder) ? resolve(settings.encoder) : settings.encoder;
  const trainer = await openTrainer(state, { work, ...settings, encoder });
  // An uncaught signal would end this process and leave the trainer running.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
  console.error(`Working in ${work}`);

  if (!existsSync(join(work, 'sizes.json'))) {
    await trainer.run('tokenizer');
    await writeExamples(
      work,
      data,
      lexicon,
      wordPieces(JSON.parse(await readFile(join(work, 'tokenizer.json'), 'utf8'))),
    );
  }
  await trainer.run('train');

  const bySource = [...Map.groupBy(data.train, ({ source }) => source)];
  const training = {
    ...settings,
    cases: Object.fromEntries(bySource.map(([source, cases]) => [source, cases.length])),
  };
  const { version, validation } = await release({
    work,
    out,
    state,
    trainer,
    lexicon,
    valid: data.valid,
    training,
  });
  if (!keep) await rm(work, { recursive: true });
  console.log(`Wrote bundle ${version} to ${out}. Try it with: quiddity serve --models ${out}`);
  console.log(
    `Exact match on ${validation!.questions} validation cases: ${validation!.pytorch} in PyTorch, ${validation!.int8} as int8 in workerd.`,
  );
}

export const trainCommand = (): Command =>
  new Command('train')
    .description('train a model bundle; after an interruption, the same command resumes')
    .requiredOption('--from <dir>', 'a folder written by `dataset normalize`')
    .requiredOption('--out <dir>', 'where to write the bundle')
    .option(
      '--encoder <name>',
      'an uncased BERT model on Hugging Face, or its folder',
      'sentence-transformers/all-MiniLM-L6-v2',
    )
    .option('--epochs <count>', 'passes over the data', wholeNumber(1), 14)
    .option('--seed <number>', 'the seed of every random choice', wholeNumber(0), 1)
    .option('--keep', "keep the checkpoint and the prepared examples in the state's folder")
    .addOption(stateOption())
    .action(train);
