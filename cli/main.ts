#!/usr/bin/env node
import { Command } from 'commander';
import { InputError } from '../core/errors.ts';
import { askCommand } from './commands/ask.ts';
import { decodeCommand } from './commands/decode.ts';
import { deployCommand } from './commands/deploy.ts';
import { evaluateCommand } from './commands/evaluate.ts';
import { exportCommand } from './commands/export.ts';
import { gpuServerCommand, tritonCommand } from './commands/gpu.ts';
import { graphCommand } from './commands/graph.ts';
import { importCommand } from './commands/import.ts';
import { modelCommand } from './commands/model.ts';
import { normalizeCommand } from './commands/normalize.ts';
import { serveCommand } from './commands/serve.ts';
import { synthesizeCommand } from './commands/synthesize.ts';
import { trainCommand } from './commands/train.ts';

const dataset = new Command('dataset')
  .description('prepare question sets')
  .addCommand(normalizeCommand())
  .addCommand(importCommand())
  .addCommand(exportCommand())
  .addCommand(decodeCommand())
  .addCommand(synthesizeCommand());

const program = new Command('quiddity')
  .description('Answers English questions from Wikidata and shows its working.')
  .addCommand(serveCommand())
  .addCommand(askCommand())
  .addCommand(graphCommand())
  .addCommand(dataset)
  .addCommand(deployCommand())
  .addCommand(trainCommand())
  .addCommand(modelCommand())
  .addCommand(evaluateCommand())
  .addCommand(gpuServerCommand())
  .addCommand(tritonCommand());

try {
  await program.parseAsync();
} catch (error) {
  // A system error, such as a folder that cannot be written, names its own cause.
  const isExplained = error instanceof InputError || (error instanceof Error && 'syscall' in error);
  console.error(isExplained ? error.message : error);
  process.exit(1);
}
