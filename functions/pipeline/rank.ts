/** Puts templates and fillings together as readings, and has the reranker weigh them. */
import { droppedWord } from '../../core/answer/doubts.ts';
import { associationFeatures } from '../../core/model/associations.ts';
import { bestOf } from '../../core/model/confidence.ts';
import { evidenceFor } from '../../core/model/evidence.ts';
import { isComplete } from '../../core/model/fill.ts';
import type { Filling } from '../../core/model/fill.ts';
import type { Question } from '../../core/model/input.ts';
import { isProperName } from '../../core/model/look-alikes.ts';
import { withRanks } from '../../core/model/ranks.ts';
import { probabilities } from '../../core/model/reranker.ts';
import type { Features } from '../../core/model/confidence.ts';
import type { Option } from '../../core/model/reranker.ts';
import { thingsIn } from '../../core/model/traits.ts';
import { looseKey } from '../../core/query/key.ts';
import { fillTemplate } from '../../core/query/template.ts';
import type { Query, Term } from '../../core/query/tree.ts';
import { mentionOf } from '../../core/text/tokens.ts';
import { labelsAtHand } from './labels-at-hand.ts';
import type { Models } from './models.ts';
import type { Reading } from './readings.ts';
import type { ScoredTemplate } from './templates.ts';

const CANDIDATES = 12;
const MARGIN = 9;

interface Pair {
  scored: ScoredTemplate;
  filling: Filling;
  score: number;
}

function evidenceOf({ scored, filling }: Pair, query: Query, question: Question, models: Models): Features {
  const { template, shape, properties, overlaps } = scored;
  const choices = [...filling.choices.values()];
  const entries = labelsAtHand([{ query, ...filling }], models.propertyNames);
  return {
    ...evidenceFor({ template, shapeScore: shape.score, properties, filling }, question, overlaps),
    ...associationFeatures(thingsIn(query, entries), models.vocabulary.associations),
    dropsWord: Number(droppedWord(question, query, choices, entries) !== undefined),
  };
}

/** With the product of the stages' probabilities, summed over the spellings of one query. */
export function jointReadings(
  models: Models,
  question: Question,
  templates: ScoredTemplate[],
  fillingsOf: (template: ScoredTemplate) => Filling[],
): Reading[] {
  const pairs = templates.flatMap((scored) =>
    fillingsOf(scored).map((filling) => ({ scored, filling, score: scored.score + filling.score })),
  );
  const readings = new Map<string, Reading>();
  const complete = pairs.filter(({ filling }) => isComplete(filling));
  for (const pair of new Set([...bestOf(pairs, CANDIDATES, MARGIN), ...bestOf(complete, 1)])) {
    const { choices } = pair.filling;
    const template = withRanks(pair.scored.template, question, choices.values());
    const values = [...choices].flatMap(([slot, { value }]): [string, Term][] =>
      value ? [[slot, value]] : [],
    );
    const query = fillTemplate(template, new Map(values));
    const key = looseKey(query);
    const reading = readings.get(key) ?? {
      template,
      choices,
      query,
      isComplete: isComplete(pair.filling),
      probability: 0,
      evidence: evidenceOf(pair, query, question, models),
    };
    reading.probability += Math.exp(pair.score);
    readings.set(key, reading);
  }
  return [...readings.values()].sort((a, b) => b.probability - a.probability);
}

/** The readings that have an option share out the probability that they had between them. Best first. */
export function reweighed(readings: Reading[], options: Map<Reading, Option>, weights: Features): Reading[] {
  if (options.size < 2) return readings;
  const rivals = [...options.keys()];
  const total = rivals.reduce((sum, { probability }) => sum + probability, 0);
  const chances = probabilities([...options.values()], weights);
  return readings
    .map((each) =>
      options.has(each) ? { ...each, probability: total * chances[rivals.indexOf(each)]! } : each,
    )
    .sort((a, b) => b.probability - a.probability);
}

export const optionsAmong = (readings: Reading[]): Map<Reading, Option> =>
  new Map(
    readings.map((each) => [each, { score: Math.log(each.probability), features: each.evidence ?? {} }]),
  );

/**
 * Whether a name is unknown is left to the stages. People reword a kind of thing ("urbanized metropolis") as they never
 * would a name, so where only such words are unknown, a guess comes first. In lower-case text, any word may be a name.
 */
export function reranked(readings: Reading[], { text, tokens }: Question, weights: Features): Reading[] {
  const { known = [], open = [] } = Object.groupBy(readings, (each) => (each.isComplete ? 'known' : 'open'));
  const [guess, ...others] = reweighed(known, optionsAmong(known), weights);
  if (!guess) return open;
  if (readings[0]!.isComplete) return [guess, ...others, ...open];
  const unknown = [...open[0]!.choices.values()].flatMap(({ span, value }) =>
    span && !value ? mentionOf(text, tokens, span).text : [],
  );
  if (!/\p{Lu}/u.test(text) || unknown.some(isProperName)) return [...open, guess, ...others];
  return [{ ...guess, unknown }, ...others, ...open];
}
