import { Graph, layout } from '@dagrejs/dagre';
import type { Diagram } from '../../core/reply.ts';
import { measure, type Figure } from './figure.ts';

const TEXT_WIDTH = 130;

export function layeredFigure(diagram: Diagram, direction: 'LR' | 'TB'): Figure {
  const { nodes, edges } = measure(diagram, TEXT_WIDTH);
  const graph = new Graph({ multigraph: true });
  graph.setGraph({ rankdir: direction, ranksep: 56, nodesep: 20, edgesep: 14 });
  for (const { id, box } of nodes) graph.setNode(id, box);
  edges.forEach(({ from, to, box }, index) =>
    graph.setEdge(from, to, Object.assign(box, { labelpos: 'c' }), `${index}`),
  );

  // Dagre writes each place into the box that it was given.
  layout(graph);

  const { width, height } = graph.graph();
  const routed = edges.map((edge, index) => ({
    ...edge,
    route: graph.edge(edge.from, edge.to, `${index}`).points,
  }));
  return { width, height, nodes, edges: routed };
}
