/** What the embedded graph lacks, written into the query. */
import { isDescriptionTriple } from '../query/labels.ts';
import { entityIdOf, text } from '../query/tree.ts';
import type { Pattern, Query, Triple } from '../query/tree.ts';
import type { Entries } from './labels.ts';

/** It holds no descriptions, so a named entity's comes from the lexicon. */
function fromLexicon(node: Triple, entries: Entries): Pattern | undefined {
  const description = entries.get(entityIdOf(node.subject) ?? '')?.description;
  if (!description || node.object.kind !== 'variable') return undefined;
  return { kind: 'values', variables: [node.object], rows: [[{ ...text(description), language: 'en' }]] };
}

export function forEmbeddedGraph(query: Query, entries: Entries): Query {
  const where = query.where.map((node) => (isDescriptionTriple(node) && fromLexicon(node, entries)) || node);
  return { ...query, where };
}
