import { rowOf, tensor } from '../../core/model/bundle.ts';
import type { Tensor } from '../../core/model/bundle.ts';
import { bestOf } from '../../core/model/confidence.ts';
import type { Question } from '../../core/model/input.ts';
import { OVERLAP_FEATURES } from '../../core/model/property-overlap.ts';
import type { Overlap } from '../../core/model/property-overlap.ts';
import { fillHoles } from '../../core/model/shape.ts';
import type { Query } from '../../core/query/tree.ts';
import type { Models } from './models.ts';
import { gapInputs } from './shapes.ts';
import type { DecodedShape } from './shapes.ts';

export interface ScoredTemplate {
  shape: DecodedShape;
  template: Query;
  score: number;
  /** Each hole's property, with its log-probability. */
  properties: { id: string; score: number }[];
  /** The properties whose names share words with the question. */
  overlaps: Overlap[];
}

const TEMPLATES = 8;

function overlapInputs(models: Models, question: Question, overlaps: Overlap[]): Record<string, Tensor> {
  const count = Math.max(1, overlaps.length);
  const covered = overlaps.map(({ tokens }) => question.tokens.map((_, at) => Number(tokens.includes(at))));
  return {
    overlapping: tensor(
      'int32',
      [count],
      overlaps.map(({ property }) => models.propertyIndex.get(property)!),
    ),
    features: tensor(
      'float32',
      [count, OVERLAP_FEATURES],
      overlaps.map(({ features }) => features),
    ),
    tokens: tensor('float32', [count, question.tokens.length], covered),
  };
}

/** Fills the shapes' holes with properties, and keeps the best templates over all the shapes. */
export async function chooseTemplates(
  models: Models,
  question: Question,
  overlaps: Overlap[],
  states: Tensor,
  shapes: DecodedShape[],
): Promise<ScoredTemplate[]> {
  const holes = shapes.flatMap((shape) => shape.holes.map((gap) => ({ shape, gap })));
  const { scores, properties } =
    holes.length > 0
      ? await models.run('properties', {
          states,
          ...gapInputs(holes),
          ...overlapInputs(models, question, overlaps),
        })
      : {};

  let partial = shapes.map((shape) => ({
    shape,
    score: shape.score,
    chosen: [] as ScoredTemplate['properties'],
  }));
  holes.forEach(({ shape }, row) => {
    const [ids, holeScores] = [
      rowOf(properties!, row).map((at) => models.vocabulary.properties[at]!),
      rowOf(scores!, row),
    ];
    const { own = [], others = [] } = Object.groupBy(partial, (each) =>
      each.shape === shape ? 'own' : 'others',
    );
    const extended = own.flatMap(({ score, chosen }) =>
      ids.flatMap((id, at) =>
        // A property that is used twice has one hole, so two holes never share one.
        chosen.some((each) => each.id === id)
          ? []
          : { shape, score: score + holeScores[at]!, chosen: [...chosen, { id, score: holeScores[at]! }] },
      ),
    );
    partial = [...others, ...bestOf(extended, TEMPLATES)];
  });
  return bestOf(partial, TEMPLATES).map(({ shape, score, chosen }) => ({
    shape,
    score,
    overlaps,
    properties: chosen,
    template: fillHoles(shape.query, new Map(shape.holes.map(({ name }, at) => [name, chosen[at]!.id]))),
  }));
}
