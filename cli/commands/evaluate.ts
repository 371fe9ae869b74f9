import { Command } from 'commander';
import type { NamesOf, RawCase } from '../../core/dataset/case.ts';
import { hasText } from '../../core/dataset/clean.ts';
import { findMentions } from '../../core/dataset/mentions.ts';
import { repairQuery } from '../../core/dataset/repair.ts';
import { InputError } from '../../core/errors.ts';
import { scorePairs } from '../../core/metrics/score.ts';
import type { Annotation, Pair, Scores } from '../../core/metrics/score.ts';
import { namesForCases, readQuestionFiles } from '../dataset/files.ts';
import { predict } from '../evaluate/predict.ts';
import { lexiconInFile } from '../lexicon.ts';
import { table, withProgress } from '../progress.ts';
import { withServer } from '../server/server.ts';
import type { ServerOptions } from '../server/server.ts';
import { modelsOption, stateOption, withGraphOptions } from './options.ts';
import { withServiceOptions } from './service-options.ts';

/** A gold query that is past repair matches nothing, so its question counts as wrong. */
export function goldOf(raw: RawCase, namesOf: NamesOf): Annotation {
  try {
    const { query } = repairQuery(raw.sparql ?? '', raw.lcquad !== undefined);
    return { query, mentions: findMentions(raw.question!, query, namesOf, raw) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { mentions: [] };
  }
}

const HEADINGS = ['Set', 'Questions', 'Exact match', 'Template match', 'Entity F1', 'Tagger F1', 'Slot F1'];

function scoreTable(results: Record<string, Scores>): string {
  const rows = Object.entries(results).map(([set, { questions, ...measures }]) => [
    set,
    `${questions}`,
    ...Object.values(measures).map((value) => value?.toFixed(1) ?? '–'),
  ]);
  return table(HEADINGS, rows);
}

async function evaluate(files: string[], options: ServerOptions & { json?: true }): Promise<void> {
  const read = await readQuestionFiles(files);
  for (const { source, position, detail } of read.findings)
    console.error(`Left out ${source}, ${position}: ${detail}`);
  const cases = read.cases.filter(({ question }) => hasText(question));
  if (cases.length === 0) throw new InputError('The files hold no question with a text.');
  const sets = new Map<string, Pair[]>();
  await withServer(options, async ({ url, graph }) => {
    if (graph.kind === 'starter' && !options.live)
      console.error('The lexicon is the starter graph, which lacks most entities.');
    const namesOf = await namesForCases(cases, lexiconInFile(graph.lexiconFile));
    for (const raw of withProgress('Asking', cases)) {
      const set = raw.lcquad ? `${raw.source} (${raw.lcquad.wording})` : raw.source;
      if (!sets.has(set)) sets.set(set, []);
      sets.get(set)!.push({ gold: goldOf(raw, namesOf), predicted: await predict(url, raw.question!) });
    }
  });
  const unusable = [...sets.values()].flat().filter(({ gold }) => !gold.query).length;
  if (unusable > 0) console.error(`Questions with no usable gold query, counted as wrong: ${unusable}.`);
  const results = Object.fromEntries([...sets].map(([set, pairs]) => [set, scorePairs(pairs)]));
  console.log(options.json ? JSON.stringify(results, null, 2) : scoreTable(results));
}

export const evaluateCommand = (): Command =>
  withServiceOptions(withGraphOptions(new Command('evaluate')))
    .description("score the product's queries on question sets")
    .argument('<files...>', 'question sets, in any format that `dataset normalize` reads')
    .option('--json', 'print the scores as JSON')
    .addOption(modelsOption())
    .addOption(stateOption())
    .action(evaluate);
