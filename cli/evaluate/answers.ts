/** Gives trials their gold and predicted answers. */
import { countedVariable } from '../../core/answer/conditions.ts';
import { answerSet, QaldAnswers } from '../../core/metrics/answers.ts';
import type { GoldItem } from '../../core/metrics/item.ts';
import type { GoldProblem, Run } from '../../core/metrics/report.ts';
import type { Trial } from '../../core/metrics/trial.ts';
import type { Query } from '../../core/query/tree.ts';
import type { StoredGraph } from '../graph/store.ts';
import { withProgress } from '../progress.ts';
import { withFinder } from './graph-answers.ts';
import type { Finder, Found } from './graph-answers.ts';
import type { EvaluateOptions } from './options.ts';
import { firstFew } from './report/format.ts';

type Problems = Map<GoldItem, Pick<GoldProblem, 'problem' | 'detail'>>;

export const hasFileAnswers = ({ raw: { answers } }: GoldItem): boolean =>
  Array.isArray(answers) && answers.length > 0;

function fileAnswers(item: GoldItem): Found {
  if (!hasFileAnswers(item)) return { values: [], failure: 'The file gives no answers.' };
  const { data } = QaldAnswers.safeParse(item.raw.answers);
  return data ? { values: data } : { values: [], failure: 'The file’s answers are not SPARQL results.' };
}

/** In a part of Wikidata, "no" and a count of 0 are gaps and not answers. */
const onPartialGraph =
  (find: Finder): Finder =>
  async (query: Query) => {
    const found = await find(query);
    const gap = query.form === 'ask' ? 'false' : countedVariable(query) && '0';
    return found.values.length === 1 && found.values[0] === gap ? { values: [] } : found;
  };

async function predictedAnswers({ prediction, queries }: Trial, find: Finder) {
  if (prediction?.answers) {
    const given = answerSet(prediction.answers);
    return { top1: given, top5: given, isFailure: false };
  }
  const found: Found[] = [];
  for (const written of queries) {
    found.push(written?.query ? await find(written.query) : { values: [] });
    if (found.at(-1)!.values.length > 0) break;
  }
  const isFailure = found.some(({ failure }) => failure);
  return { top1: found[0]?.values ?? [], top5: found.at(-1)?.values ?? [], isFailure };
}

/** Sets `answers` on the trials that count, and says why each other question does not. */
export function addAnswers(
  items: GoldItem[],
  runs: Run[],
  graph: StoredGraph,
  options: EvaluateOptions,
): Promise<Problems> {
  const isFromFile = options.fileAnswers;
  const where = options.sparql ? 'the SPARQL endpoint' : `the ${graph.kind} graph`;
  options.note(
    `Gold answers are ${isFromFile ? 'the file’s own' : `what the gold queries find in ${where}`}.`,
  );
  return withFinder(graph, options, async (findAny) => {
    const find = isFromFile ? findAny : onPartialGraph(findAny);
    const problems: Problems = new Map();
    const failures = runs.map((): string[] => []);
    for (const [at, item] of withProgress('Finding answers', [...items.entries()])) {
      const gold = isFromFile ? fileAnswers(item) : item.query && (await find(item.query));
      if (gold?.failure) problems.set(item, { problem: 'failed', detail: gold.failure });
      else if (gold?.values.length === 0 && !isFromFile) problems.set(item, { problem: 'empty' });
      if (!gold || problems.has(item)) continue;
      for (const [system, { trials }] of runs.entries()) {
        const { isFailure, ...predicted } = await predictedAnswers(trials[at]!, find);
        trials[at]!.answers = { gold: gold.values, ...predicted };
        if (isFailure) failures[system]!.push(item.id);
      }
    }
    failures.forEach((ids, system) => {
      if (ids.length > 0)
        options.note(`Questions for which a query of ${runs[system]!.name} failed to run: ${firstFew(ids)}.`);
    });
    return problems;
  });
}
