#!/usr/bin/env node
import { Command } from 'commander';
import { InputError } from '../core/errors.ts';
import manifest from '../package.json' with { type: 'json' };

/** Loading all of them would add half a second to every command. */
const COMMANDS: Record<string, () => Promise<Command>> = {
  serve: async () => (await import('./commands/serve.ts')).serveCommand(),
  ask: async () => (await import('./commands/ask.ts')).askCommand(),
  graph: async () => (await import('./commands/graph.ts')).graphCommand(),
  dataset: async () => (await import('./commands/dataset.ts')).datasetCommand(),
  deploy: async () => (await import('./commands/deploy.ts')).deployCommand(),
  train: async () => (await import('./commands/train.ts')).trainCommand(),
  model: async () => (await import('./commands/model.ts')).modelCommand(),
  evaluate: async () => (await import('./commands/evaluate.ts')).evaluateCommand(),
  baseline: async () => (await import('./commands/baseline.ts')).baselineCommand(),
  bench: async () => (await import('./commands/bench.ts')).benchCommand(),
  'gpu-server': async () => (await import('./commands/gpu.ts')).gpuServerCommand(),
  'triton-repository': async () => (await import('./commands/gpu.ts')).tritonCommand(),
};

const program = new Command('quiddity').description(`${manifest.description}.`).version(manifest.version);
const named = Object.keys(COMMANDS).filter((name) => name === process.argv[2]);
for (const name of named.length > 0 ? named : Object.keys(COMMANDS))
  program.addCommand(await COMMANDS[name]!());

try {
  await program.parseAsync();
} catch (error) {
  // A system error, such as a folder that cannot be written, names its own cause.
  const isExplained = error instanceof InputError || (error instanceof Error && 'syscall' in error);
  console.error(isExplained ? error.message : error);
  process.exit(1);
}
