import { Argument, Command } from 'commander';
import { requireCheckout } from '../server/build.ts';
import { modelsOption, stateOption } from './options.ts';

const PART_NAMES = [
  'ask',
  'peers',
  'cold',
  'memory',
  'lexicon',
  'review',
  'export',
  'commands',
  'pages',
] as const;
export type PartName = (typeof PART_NAMES)[number];

export interface BenchOptions {
  state: string;
  models?: string;
  questions?: string;
  full?: boolean;
  json?: boolean;
}

export const benchCommand = (): Command =>
  new Command('bench')
    .description("time every feature on the state's graph, and compare the times with their targets")
    .addArgument(new Argument('[parts...]', 'all by default').choices(PART_NAMES))
    .option('--questions <file>', 'questions as text, CSV or a question set, in place of the bundled ones')
    .option('--full', 'at full size: 20,000 requests, 7 million names, 700,000 cases')
    .option('--json', 'print the figures as JSON')
    .addOption(modelsOption())
    .addOption(stateOption())
    .action(async (parts: PartName[], options: BenchOptions) => {
      requireCheckout('The benchmark');
      // It uses development packages, which an installed package lacks.
      const { bench } = await import('../benchmark/run.ts');
      await bench(parts.length > 0 ? parts : [...PART_NAMES], options);
    });
