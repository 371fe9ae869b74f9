/** Which stages got a question right, as in the thesis's Tables 5.15 and 5.16. */
import type { Tally } from './bootstrap.ts';
import { entitySets, isRight, slotSets } from './trial.ts';
import type { Trial } from './trial.ts';
import { isSame } from './written.ts';

export interface StageOutcome {
  template: boolean;
  /** Every gold entity was found, perhaps among others. */
  entities: boolean;
  slots: boolean;
}

const holdsAll = ([gold, predicted]: (string[] | undefined)[]): boolean =>
  gold !== undefined && predicted !== undefined && gold.every((each) => predicted.includes(each));

export function outcomeOf(trial: Trial): StageOutcome {
  // Slots are numbered by triple, so an exact match in another order would seem to have them wrong.
  if (isRight(trial)) return { template: true, entities: true, slots: true };
  const [template, slots] = [isSame(trial.gold.template, trial.templates[0]), slotSets(trial)];
  const entities = holdsAll(entitySets(trial));
  // With the right template, only the slots are left to blame for a wrong query.
  return { template, entities, slots: !template && holdsAll(slots) && holdsAll(slots.toReversed()) };
}

export const firstWrongStage = (outcome: StageOutcome): keyof StageOutcome | undefined =>
  (['template', 'entities', 'slots'] as const).find((stage) => !outcome[stage]);

/** All eight outcomes, in the thesis's order. */
export const countOutcomes = (outcomes: StageOutcome[]): (StageOutcome & { questions: number })[] =>
  [7, 6, 5, 4, 3, 2, 1, 0].map((bits) => {
    const [template, entities, slots] = [(bits & 4) > 0, (bits & 2) > 0, (bits & 1) > 0];
    const same = outcomes.filter(
      (each) => each.template === template && each.entities === entities && each.slots === slots,
    );
    return { template, entities, slots, questions: same.length };
  });

/** Each stage, on the questions that the stages before it got right. */
export const conditionalTally = (outcomes: StageOutcome[]): Tally => ({
  rows: outcomes.map(({ template, entities, slots }) =>
    [template, template && entities, template && entities && slots].map(Number),
  ),
  measures: {
    entitiesGivenTemplate: ([template, entities]) => (100 * entities!) / template!,
    slotsGivenBoth: ([, entities, slots]) => (100 * slots!) / entities!,
  },
});
