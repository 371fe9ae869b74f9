import type { Diagram } from '../../core/reply.ts';
import { measure, type Box, type Figure } from './figure.ts';

const LANE = 12;
const GAP = 14;
const INSET = 20;

/** Depth first from the least connected node, so that most edges join neighbouring rows. */
function rowOrder({ nodes, edges }: Diagram): string[] {
  const neighbours = (id: string) =>
    edges.flatMap(({ from, to }) => (from === id ? to : to === id ? from : []));
  const leavesFirst = (ids: string[]) => ids.toSorted((a, b) => neighbours(a).length - neighbours(b).length);
  const order = new Set<string>();
  const visit = (id: string) => {
    if (order.has(id)) return;
    order.add(id);
    leavesFirst(neighbours(id)).forEach(visit);
  };
  leavesFirst(nodes.map(({ id }) => id)).forEach(visit);
  return [...order];
}

/**
 * Gives every node and every label a row of its own, so nothing overlaps however narrow the screen.
 * An edge that skips rows runs down a lane on the left.
 */
export function stackedFigure(diagram: Diagram, width: number): Figure {
  const order = rowOrder(diagram);
  const { nodes, edges } = measure(diagram, width - (diagram.edges.length + 1) * LANE - 2 * INSET);
  const boxes = order.map((id) => nodes.find((node) => node.id === id)!.box);
  const links = edges
    .map((edge) => {
      const [from, to] = [order.indexOf(edge.from), order.indexOf(edge.to)];
      return { edge, upper: Math.min(from, to), lower: Math.max(from, to), upward: from > to };
    })
    .sort((a, b) => a.lower - a.upper - (b.lower - b.upper));
  const arrivingAt = (row: number) => links.filter(({ lower }) => lower === row);
  const detours = links.filter((link) => link.lower - link.upper !== 1 || arrivingAt(link.lower)[0] !== link);
  const margin = detours.length && (detours.length + 1) * LANE;

  let bottom = -GAP;
  const place = (box: Box, left: number) => {
    Object.assign(box, { x: left + box.width / 2, y: bottom + GAP + box.height / 2 });
    bottom += GAP + box.height;
  };
  boxes.forEach((box, row) => {
    for (const { edge } of arrivingAt(row))
      place(edge.box, margin + INSET + (arrivingAt(row).length - 0.5) * LANE);
    place(box, margin);
  });

  for (const link of links) {
    const [upper, lower] = [boxes[link.upper]!, boxes[link.lower]!];
    const x = margin + INSET + arrivingAt(link.lower).toReversed().indexOf(link) * LANE;
    const end = { x, y: lower.y - lower.height / 2 };
    const siblings = detours.filter((other) => other.upper === link.upper);
    const exitY = upper.y + upper.height * (0.5 - (siblings.indexOf(link) + 1) / (siblings.length + 1));
    const laneX = margin - (detours.indexOf(link) + 2) * LANE;
    const route = detours.includes(link)
      ? [
          { x: margin, y: exitY },
          { x: laneX, y: exitY },
          { x: laneX, y: link.edge.box.y },
          { x, y: link.edge.box.y },
          end,
        ]
      : [{ x, y: upper.y + upper.height / 2 }, end];
    link.edge.route = link.upward ? route.reverse() : route;
  }

  const right = Math.max(...[...nodes, ...edges].map(({ box }) => box.x + box.width / 2));
  return { width: right, height: bottom, nodes, edges };
}
