import type { Diagram } from '../../core/reply.ts';
import { measure, type Box, type Figure, type Point } from './figure.ts';

const LANE = 12;
const GAP = 14;
const INSET = 20;

interface Link {
  index: number;
  upper: number;
  lower: number;
  upward: boolean;
}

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

/** The rows that each edge joins, shortest first so that long lanes run outside short ones. */
function linksBetween(order: string[], { edges }: Diagram): Link[] {
  return edges
    .map((edge, index) => {
      const [from, to] = [order.indexOf(edge.from), order.indexOf(edge.to)];
      return { index, upper: Math.min(from, to), lower: Math.max(from, to), upward: from > to };
    })
    .sort((a, b) => a.lower - a.upper - (b.lower - b.upper));
}

/**
 * Gives every node and every label a row of its own, so nothing overlaps however narrow the screen.
 * An edge that cannot drop straight to the next node takes a detour down a lane on the left.
 */
export function stackedFigure(diagram: Diagram, width: number): Figure {
  const order = rowOrder(diagram);
  const links = linksBetween(order, diagram);
  const arrivals = order.map((_, row) => links.filter(({ lower }) => lower === row));
  const detours = links.filter((link) => link.lower - link.upper !== 1 || arrivals[link.lower]![0] !== link);
  const margin = detours.length && (detours.length + 1) * LANE;
  const labelLefts = arrivals.map(({ length }) => margin + INSET + (length - 0.5) * LANE);

  const { nodes, edges } = measure(diagram, width - Math.max(...labelLefts) - INSET);
  const boxes = order.map((id) => nodes.find((node) => node.id === id)!.box);

  let bottom = -GAP;
  function place(box: Box, left: number) {
    Object.assign(box, { x: left + box.width / 2, y: bottom + GAP + box.height / 2 });
    bottom += GAP + box.height;
  }
  boxes.forEach((box, row) => {
    for (const { index } of arrivals[row]!) place(edges[index]!.box, labelLefts[row]!);
    place(box, margin);
  });

  function routeDownwards(link: Link): Point[] {
    const [upper, lower] = [boxes[link.upper]!, boxes[link.lower]!];
    const x = margin + INSET + arrivals[link.lower]!.toReversed().indexOf(link) * LANE;
    const end = { x, y: lower.y - lower.height / 2 };
    if (!detours.includes(link)) return [{ x, y: upper.y + upper.height / 2 }, end];

    const siblings = detours.filter((other) => other.upper === link.upper);
    const exitY = upper.y + upper.height * (0.5 - (siblings.indexOf(link) + 1) / (siblings.length + 1));
    const laneX = margin - (detours.indexOf(link) + 2) * LANE;
    const { y } = edges[link.index]!.box;
    return [{ x: margin, y: exitY }, { x: laneX, y: exitY }, { x: laneX, y }, { x, y }, end];
  }
  for (const link of links) {
    const route = routeDownwards(link);
    edges[link.index]!.route = link.upward ? route.reverse() : route;
  }

  const right = Math.max(...[...nodes, ...edges].map(({ box }) => box.x + box.width / 2));
  return { width: right, height: bottom, nodes, edges };
}
