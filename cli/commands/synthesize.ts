import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { readPatterns } from '../../core/dataset/pattern-format.ts';
import { expandPatterns } from '../../core/dataset/patterns.ts';
import { writeWhole } from '../dataset/files.ts';
import { readPatternGraph } from '../graph/read-pattern-graph.ts';
import { openGraph } from '../graph/store.ts';
import { ROOT } from '../paths.ts';
import { formatCount } from '../progress.ts';
import { stateOption } from './options.ts';

const PATTERN_FOLDER = join(ROOT, 'data/patterns');

export const patternFiles = (): string[] =>
  globSync('*.txt', { cwd: PATTERN_FOLDER })
    .sort()
    .map((file) => readFileSync(join(PATTERN_FOLDER, file), 'utf8'));

function parseSeed(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('Give a whole number of up to nine digits.');
  return Number(text);
}

async function synthesize(options: { out: string; state: string; seed: number }): Promise<void> {
  const book = readPatterns(patternFiles());
  const graph = await openGraph(options.state);
  console.error(`Reading the ${graph.kind} graph (${formatCount(graph.counts.triples)} triples)`);
  const questions = expandPatterns(book, await readPatternGraph(graph), options.seed);
  await writeWhole(options.out, questions.map((question) => `${JSON.stringify(question)}\n`).join(''));

  const wanted = book.patterns.reduce((sum, { count }) => sum + count, 0);
  console.log(`Wrote ${formatCount(questions.length)} questions to ${options.out}.`);
  if (questions.length < wanted) {
    console.log(`The patterns ask for ${formatCount(wanted)}. A larger graph would fill more of them.`);
  }
}

export const synthesizeCommand = (): Command =>
  new Command('synthesize')
    .description("write training questions by filling the question patterns from the state's graph")
    .requiredOption('--out <file>', 'where to write the questions, as JSON Lines')
    .option('--seed <number>', 'the same seed and graph give the same questions', parseSeed, 1)
    .addOption(stateOption())
    .action(synthesize);
