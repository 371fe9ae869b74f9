/** One evaluation, from its files to its report. */
import { InputError } from '../../core/errors.ts';
import type { GoldItem } from '../../core/metrics/item.ts';
import { offers } from '../../core/metrics/measures.ts';
import { noveltyAgainst } from '../../core/metrics/novelty.ts';
import { reportSystems } from '../../core/metrics/report.ts';
import type { GoldProblem, Run, SetReport } from '../../core/metrics/report.ts';
import { trialOf } from '../../core/metrics/trial.ts';
import { readQuestionFiles } from '../dataset/files.ts';
import { openGraph } from '../graph/store.ts';
import { lexiconInFile } from '../lexicon.ts';
import { withProgress } from '../progress.ts';
import { addAnswers, hasFileAnswers } from './answers.ts';
import type { EvaluateOptions } from './options.ts';
import { readItems } from './questions.ts';
import { refuseAllButValidation } from './review.ts';
import { analyseStages } from './stages/analysis.ts';
import { gatherSystems, readSystem, savePredictions } from './systems.ts';
import type { System } from './systems.ts';

/** A system that gives answers is scored on them unasked: against the file's own, if it has any. */
async function answerProblems(...[items, runs, graph, options]: Parameters<typeof addAnswers>) {
  if (options.answers || options.fileAnswers) return addAnswers(items, runs, graph, options);
  if (!runs.some(({ trials }) => offers(trials, 'answers'))) return undefined;
  return addAnswers(items, runs, graph, { ...options, fileAnswers: items.some(hasFileAnswers) || undefined });
}

export async function evaluate(
  files: string[],
  options: EvaluateOptions,
): Promise<{ sets: SetReport[]; runs: Run[] }> {
  const graph = await openGraph(options.state);
  if (graph.kind === 'starter' && !options.live)
    options.note('The lexicon is the starter graph, which lacks most entities.');
  const items = await readItems(files, lexiconInFile(graph.lexiconFile), options);
  if (options.review) refuseAllButValidation(items);
  if (options.fileAnswers && !items.some(hasFileAnswers))
    throw new InputError('--file-answers needs a file in QALD’s format that has answers.');
  const noveltyOf = options.train && noveltyAgainst((await readQuestionFiles(options.train)).cases);
  const recorded: System[] = [];
  for (const file of options.recordedLinker ?? []) recorded.push(await readSystem(file, items, options));

  const systems = await gatherSystems(items, graph, options);
  if (options.save) await savePredictions(options.save, systems[0]!);
  const runs = systems.map(({ name, predictions }) => ({
    name,
    trials: Array.from(withProgress(`Reading ${name}`, items), (item) =>
      trialOf(item, predictions.get(item)),
    ),
  }));
  const unanswered = await answerProblems(items, runs, graph, options);
  const stagesOf = options.stages && (await analyseStages(items, recorded, graph, options));

  function problemsOf(item: GoldItem): GoldProblem[] {
    const found = [
      item.fault ? { problem: 'unusable' as const, detail: item.fault } : [],
      unanswered?.get(item) ?? [],
    ];
    return found.flat().map((each) => ({ source: item.raw.source, id: item.id, ...each }));
  }
  const groups = [...Map.groupBy(items, ({ set }) => set)];
  const sets = Array.from(withProgress('Scoring sets', groups), ([name, members]) => {
    const own = runs.map((run) => ({ ...run, trials: run.trials.filter(({ gold }) => gold.set === name) }));
    return {
      name,
      questions: members.length,
      systems: reportSystems(members, own, noveltyOf),
      goldProblems: members.flatMap(problemsOf),
      ...stagesOf?.(members),
    };
  });
  for (const { name, systems: scored } of sets) {
    const absent = runs.filter((run) => !scored.some((each) => each.name === run.name));
    for (const run of absent) options.note(`${run.name} attempted no question of ${name}.`);
  }
  return { sets, runs };
}
