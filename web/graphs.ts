import type { GraphKind } from '../core/reply.ts';

export const GRAPHS: Record<GraphKind, { name: string; summary: string }> = {
  starter: {
    name: 'the starter graph',
    summary:
      'Answers come from the starter graph: a small sample of countries, planets, elements, people, books and films. A language model wrote it, so it has gaps and may have mistakes.',
  },
  imported: {
    name: 'an imported graph',
    summary: 'Answers come from an imported graph, which may hold only a part of Wikidata.',
  },
  wikidata: { name: 'Wikidata', summary: 'Answers come from all of Wikidata, as it stands now.' },
};
