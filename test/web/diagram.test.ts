import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import type { Diagram } from '../../core/reply.ts';
import type { Box } from '../../web/diagram/figure.ts';
import { fitFigure, roundedPath } from '../../web/diagram/layout.ts';

// Outside a browser, every letter is eight pixels wide.
vi.hoisted(() => {
  const ruler = { measureText: (text: string) => ({ width: text.length * 8 }) };
  vi.stubGlobal('document', { createElement: () => ({ getContext: () => ruler }) });
});

const label = fc.constantFrom('', 'film', 'located in the administrative territorial entity', 'M'.repeat(60));

const diagrams = fc.array(label, { minLength: 2, maxLength: 7 }).chain((labels) => {
  const ids = labels.map((_, index) => `node${index}`);
  const id = fc.constantFrom(...ids);
  const edge = fc.record({ from: id, to: id, label, qualifier: fc.boolean() });
  return fc.array(edge, { minLength: 1, maxLength: 8 }).map((edges): Diagram => ({
    nodes: labels.map((label, index) => ({ id: ids[index]!, kind: 'entity', label, notes: [] })),
    edges,
  }));
});

const overlap = (a: Box, b: Box) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;

test('any diagram fits its width with no box over another', () => {
  fc.assert(
    fc.property(diagrams, fc.integer({ min: 260, max: 700 }), (diagram, width) => {
      const { nodes, edges } = fitFigure(diagram, width);
      const boxes = [...nodes, ...edges].map(({ box }) => box);
      for (const box of boxes) {
        expect(box.x - box.width / 2).toBeGreaterThanOrEqual(0);
        expect(box.x + box.width / 2).toBeLessThanOrEqual(width);
        expect(boxes.filter((other) => other !== box && overlap(box, other))).toEqual([]);
      }
      for (const { route } of edges) expect(roundedPath(route)).not.toContain('NaN');
    }),
    { numRuns: 200 },
  );
});
