import type { Diagram } from '../../core/reply.ts';
import type { Figure, Point } from './figure.ts';
import { layeredFigure } from './layered.ts';
import { stackedFigure } from './stacked.ts';

const CORNER_RADIUS = 8;

/** The first arrangement that fits at full size: shrinking a drawing would make it unreadable. */
export function fitFigure(diagram: Diagram, width: number): Figure {
  // Dagre misplaces the label of an edge from a node to itself.
  if (diagram.edges.some(({ from, to }) => from === to)) return stackedFigure(diagram, width);

  const layered = [layeredFigure(diagram, 'LR'), layeredFigure(diagram, 'TB')];
  return layered.find((figure) => figure.width <= width) ?? stackedFigure(diagram, width);
}

function stepTowards(from: Point, to: Point): string {
  const share = Math.min(0.5, CORNER_RADIUS / Math.hypot(to.x - from.x, to.y - from.y));
  return `${from.x + (to.x - from.x) * share},${from.y + (to.y - from.y) * share}`;
}

export function roundedPath(route: Point[]): string {
  const commands = route.map((point, index) => {
    const [before, after] = [route[index - 1], route[index + 1]];
    const here = `${point.x},${point.y}`;
    if (!before) return `M${here}`;
    return after ? `L${stepTowards(point, before)} Q${here} ${stepTowards(point, after)}` : `L${here}`;
  });
  return commands.join(' ');
}
