/** `--stages`: each stage with gold input, the two fillings, and the linkers with their ensembles. */
import type { Annotation } from '../../../core/linking/annotation.ts';
import type { GoldItem } from '../../../core/metrics/item.ts';
import { linkerRows } from '../../../core/metrics/linkers.ts';
import { groupOf } from '../../../core/metrics/report.ts';
import type { SetReport } from '../../../core/metrics/report.ts';
import { entitySets, trialOf } from '../../../core/metrics/trial.ts';
import { entitiesOf } from '../../../core/query/template.ts';
import type { StoredGraph } from '../../graph/store.ts';
import { withProgress } from '../../progress.ts';
import { openJournal, pipelineIdentity } from '../journal.ts';
import type { EvaluateOptions } from '../options.ts';
import type { System } from '../systems.ts';
import { openPipeline } from './models.ts';
import type { Pipeline } from './models.ts';
import { runStages, VARIANTS } from './variants.ts';
import type { StageResults } from './variants.ts';

const keyOf = ({ question, whole, mentions }: GoldItem): string =>
  JSON.stringify([question, whole?.text, mentions]);

/** A recording has no words and no scores, so its order stands for its confidence. */
function recordedBallot({ predictions }: System, item: GoldItem): Annotation[] {
  const [, ids = []] = entitySets(trialOf(item, predictions.get(item)));
  return ids.map((id, at) => ({ id, text: '', start: 0, end: 0, score: -at }));
}

/** Runs the stages on every question, and gives the analysis of any set of them. */
export async function analyseStages(
  items: GoldItem[],
  recorded: System[],
  graph: StoredGraph,
  options: EvaluateOptions,
): Promise<(members: GoldItem[]) => Pick<SetReport, 'stages' | 'linkers'>> {
  const journal = openJournal<StageResults>(options, {
    kind: 'stages',
    identity: await pipelineIdentity(options, graph),
  });
  let pipeline: Pipeline | undefined;
  for (const item of withProgress('Running the stages', items)) {
    if (journal.has(keyOf(item))) continue;
    pipeline ??= await openPipeline(graph, options);
    journal.add(keyOf(item), await runStages(pipeline, item));
  }

  return (members) => {
    const results = members.map((item) => ({ item, ...journal.get(keyOf(item))! }));
    const present = recorded.filter(({ predictions }) => members.some((item) => predictions.has(item)));
    const stages = Object.entries(VARIANTS).map(([variant, name]) => {
      const trials = results.map(({ item, variants }) => {
        const { sparql = [], slots } = variants[variant as keyof typeof VARIANTS] ?? {};
        return trialOf(item, { sparql: sparql.slice(0, 1), slots });
      });
      return groupOf({ name, trials });
    });
    const cases = results.map(({ item, builtIn, lexical, slots }) => ({
      gold: item.query && entitiesOf(item.query),
      ballots: [builtIn, ...present.map((system) => recordedBallot(system, item)), lexical],
      slots,
    }));
    return {
      stages,
      linkers: linkerRows(['built-in', ...present.map(({ name }) => name), 'lexical'], cases),
    };
  };
}
