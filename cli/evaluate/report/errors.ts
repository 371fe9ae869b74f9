/** The wrong predictions, gold beside each, for the page's list. */
import { baseTemplateOf } from '../../../core/metrics/base-templates.ts';
import { offers } from '../../../core/metrics/measures.ts';
import { overlapCounts } from '../../../core/metrics/overlap.ts';
import type { Run } from '../../../core/metrics/report.ts';
import { firstWrongStage, outcomeOf } from '../../../core/metrics/stage-errors.ts';
import { entitySets, isRight, isSure, spanSets } from '../../../core/metrics/trial.ts';
import type { Trial } from '../../../core/metrics/trial.ts';

const MAX_LISTED = 20;

interface Mistake {
  cause: string;
  gold: string;
  predicted: string;
}

export interface ErrorRow extends Mistake {
  set: string;
  system: string;
  id: string;
  question: string;
  baseTemplate: string;
  reply: 'sure' | 'unsure' | 'none';
}

function queryMistake(trial: Trial): Mistake | undefined {
  if (isRight(trial)) return undefined;
  const {
    gold,
    queries: [first],
  } = trial;
  const unread = first ? 'not a query' : 'no query';
  return {
    cause: !gold.query ? 'gold query' : first?.query ? firstWrongStage(outcomeOf(trial))! : unread,
    gold: gold.whole?.text ?? gold.raw.sparql ?? '',
    predicted: first?.text ?? '',
  };
}

function setMistake(cause: string, sets?: (string[] | undefined)[]): Mistake | undefined {
  if (!sets || overlapCounts(sets[0], sets[1]).at(-1) === 1) return undefined;
  const [gold, predicted] = sets.map((items = []) =>
    items
      .toSorted()
      .slice(0, MAX_LISTED)
      .concat(items.length > MAX_LISTED ? '…' : [])
      .join(', '),
  );
  return { cause, gold: gold!, predicted: predicted! };
}

/** A system is judged by the most that it gives. */
function judgeOf(trials: Trial[]): (trial: Trial) => Mistake | undefined {
  if (offers(trials, 'sparql')) return queryMistake;
  if (offers(trials, 'answers'))
    return ({ answers }) => setMistake('answers', answers && [answers.gold, answers.top1]);
  if (offers(trials, 'entities')) return (trial) => setMistake('entities', entitySets(trial));
  return (trial) => setMistake('mentions', offers([trial], 'slots') ? spanSets(trial) : undefined);
}

export const errorsOf = (runs: Run[]): ErrorRow[] =>
  runs.flatMap(({ name: system, trials }) => {
    const judge = judgeOf(trials);
    const attempted = new Set(trials.flatMap(({ gold, prediction }) => (prediction ? gold.set : [])));
    return trials.flatMap((trial) => {
      const { set, id, question, query } = trial.gold;
      const mistake = attempted.has(set) && judge(trial);
      const reply = trial.prediction?.unsure ? 'unsure' : isSure(trial) ? 'sure' : 'none';
      return mistake
        ? { set, system, id, question, baseTemplate: baseTemplateOf(query), reply, ...mistake }
        : [];
    });
  });
