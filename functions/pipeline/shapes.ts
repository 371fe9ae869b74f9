import { rowOf, tensor } from '../../core/model/bundle.ts';
import type { Tensor } from '../../core/model/bundle.ts';
import { bestOf } from '../../core/model/confidence.ts';
import { END, parseShape, shapeOf, UNKNOWN } from '../../core/model/shape.ts';
import type { Gap, Shape } from '../../core/model/shape.ts';
import type { Query } from '../../core/query/tree.ts';
import type { Models } from './models.ts';

export interface DecodedShape extends Shape {
  /** The fragments' ids, with [end]. */
  ids: number[];
  query: Query;
  score: number;
}

const MARGIN = 3.5;
const MAX_CACHED_SHAPES = 2000;

// The same few shapes come again and again, and parsing one costs as much as tagging it.
const parsedShapes = new Map<string, Query | undefined>();

function parsed(shape: Shape): Query | undefined {
  const key = shape.fragments.join(' ');
  if (parsedShapes.size >= MAX_CACHED_SHAPES) parsedShapes.clear();
  if (!parsedShapes.has(key)) parsedShapes.set(key, parseShape(shape));
  return parsedShapes.get(key);
}

/** The decoder's beam, less what is unfinished, unlikely or not a query. */
export async function decodeShapes(models: Models, states: Tensor): Promise<DecodedShape[]> {
  const { fragments, scores } = await models.run('shapes', { states });
  const shapes = Array.from(scores!.data).flatMap((score, beam) => {
    const written = rowOf(fragments!, beam).slice(1);
    const ids = written.slice(0, written.indexOf(END) + 1);
    if (ids.length === 0 || ids.includes(UNKNOWN)) return [];
    const shape = shapeOf(ids.slice(0, -1).map((id) => models.vocabulary.fragments[id]!));
    const query = parsed(shape);
    return query ? [{ ...shape, ids, query, score }] : [];
  });
  return bestOf(shapes, shapes.length, MARGIN);
}

/** Tells a model of several gaps at once: for each, its shape and where in it the gap stands. */
export function gapInputs(gaps: { shape: DecodedShape; gap: Gap }[]): Record<'fragments' | 'gaps', Tensor> {
  const rows = gaps.map(({ shape }) => shape.ids);
  return {
    fragments: tensor('int32', [gaps.length, Math.max(...rows.map((ids) => ids.length))], rows),
    gaps: tensor(
      'int32',
      [gaps.length, 2],
      gaps.map(({ gap }) => [gap.position, gap.ordinal]),
    ),
  };
}
