/** From templates, mentions and links to a prediction, by the thesis's rule: the first template that is filled wins. */
import type { Prediction } from '../../../core/metrics/prediction.ts';
import { forceFilling, isComplete, standardFilling } from '../../../core/model/fill.ts';
import type { Filling, Link } from '../../../core/model/fill.ts';
import type { Question } from '../../../core/model/input.ts';
import { withRanks } from '../../../core/model/ranks.ts';
import { printQuery } from '../../../core/query/print.ts';
import { fillTemplate, plainValue } from '../../../core/query/template.ts';
import type { Query } from '../../../core/query/tree.ts';
import { mentionOf } from '../../../core/text/tokens.ts';
import type { TaggedShapes } from '../../../functions/pipeline/tag.ts';
import type { ScoredTemplate } from '../../../functions/pipeline/templates.ts';

export interface Parts {
  templates: ScoredTemplate[];
  tagged: TaggedShapes;
  links: Link[];
  /** The spans for force filling. Without them there is only standard filling. */
  forced?: TaggedShapes;
}

export interface Filled {
  template: Query;
  filling: Filling;
}

/** The templates that could be filled or, if none could, the first as far as it got. */
export function fillAll(question: Question, { templates, tagged, links, forced }: Parts): Filled[] {
  const filled = templates.flatMap(({ template, shape }) => {
    const input = { question, template, links, tagged: tagged.get(shape)! };
    const [standard] = standardFilling(input);
    const isDone = !forced || (standard && isComplete(standard));
    const byForce = isDone ? [] : forceFilling({ ...input, tagged: forced.get(shape)! });
    const filling = byForce.find(isComplete) ?? byForce[0] ?? standard;
    return filling ? { template: withRanks(template, question, filling.choices.values()), filling } : [];
  });
  const complete = filled.filter(({ filling }) => isComplete(filling));
  return complete.length > 0 ? complete : filled.slice(0, 1);
}

export function predictionFrom({ text, tokens }: Question, filled: Filled[]): Prediction {
  const sparql = filled
    .filter(({ filling }) => isComplete(filling))
    .map(({ template, filling: { choices } }) =>
      printQuery(fillTemplate(template, new Map([...choices].map(([slot, { value }]) => [slot, value!])))),
    );
  const slots = [...(filled[0]?.filling.choices ?? [])].map(([slot, { span, value }]) => {
    const { start = null, end = null } = span ? mentionOf(text, tokens, span) : {};
    return { slot, start, end, value: value && plainValue(value) };
  });
  return { sparql, slots };
}
