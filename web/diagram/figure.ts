import type { Diagram } from '../../core/reply.ts';
import { setText, type TextBlock } from './text.ts';

export interface Point {
  x: number;
  y: number;
}

/** A block of text, placed by its centre. */
export type Box = TextBlock & Point;

/** A diagram with sizes and places. `measure` gives the sizes, and a layout the places. */
export interface Figure {
  width: number;
  height: number;
  nodes: (Diagram['nodes'][number] & { box: Box })[];
  edges: (Diagram['edges'][number] & { box: Box; route: Point[] })[];
}

const NODE_PADDING = { x: 13, y: 9 };
const LABEL_PADDING = { x: 4, y: 2 };

function boxAround(block: TextBlock, padding: Point): Box {
  return { ...block, x: 0, y: 0, width: block.width + 2 * padding.x, height: block.height + 2 * padding.y };
}

export function measure({ nodes, edges }: Diagram, textWidth: number): Figure {
  return {
    width: 0,
    height: 0,
    nodes: nodes.map((node) => ({
      ...node,
      box: boxAround(setText([node.label || node.kind], node.notes, textWidth), NODE_PADDING),
    })),
    edges: edges.map((edge) => ({
      ...edge,
      box: boxAround(setText([], [edge.label], textWidth), LABEL_PADDING),
      route: [],
    })),
  };
}
