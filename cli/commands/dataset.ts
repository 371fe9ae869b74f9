import { Command } from 'commander';
import { decodeCommand } from './decode.ts';
import { exportCommand } from './export.ts';
import { importCommand } from './import.ts';
import { normalizeCommand } from './normalize.ts';
import { synthesizeCommand } from './synthesize.ts';

export const datasetCommand = (): Command =>
  new Command('dataset')
    .description('prepare question sets')
    .addCommand(normalizeCommand())
    .addCommand(importCommand())
    .addCommand(exportCommand())
    .addCommand(decodeCommand())
    .addCommand(synthesizeCommand());
