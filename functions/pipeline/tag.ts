import { rowOf } from '../../core/model/bundle.ts';
import type { Runtime, Tensor } from '../../core/model/bundle.ts';
import { decodeSpans } from '../../core/model/spans.ts';
import type { SlotSpans } from '../../core/model/spans.ts';
import { gapInputs } from './shapes.ts';
import type { DecodedShape } from './shapes.ts';

export type TaggedShapes = Map<DecodedShape, Map<string, SlotSpans>>;

/** Tags the question once for each slot of each shape. */
export async function tagSlots(
  runtime: Runtime,
  states: Tensor,
  shapes: DecodedShape[],
): Promise<TaggedShapes> {
  const tagged: TaggedShapes = new Map(shapes.map((shape) => [shape, new Map()]));
  const slots = shapes.flatMap((shape) => shape.slots.map((gap) => ({ shape, gap })));
  if (slots.length === 0) return tagged;
  const { tags, absent } = await runtime.run('tagger', { states, ...gapInputs(slots) });
  slots.forEach(({ shape, gap }, row) => {
    tagged.get(shape)!.set(gap.name, decodeSpans(rowOf(tags!, row), absent!.data[row]!));
  });
  return tagged;
}
