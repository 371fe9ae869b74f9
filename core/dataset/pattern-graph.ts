/** What patterns need to know of a graph. */
export interface PatternGraph {
  /** Direct facts by property, then by subject. A value is an item's id or a literal in its quotes. */
  facts: Map<string, Map<string, string[]>>;
  /** The label and then the aliases of each item, from the best-known item to the least. */
  names: Map<string, string[]>;
}

export const valuesOf = (graph: PatternGraph, subject: string, property: string): string[] =>
  graph.facts.get(property)?.get(subject) ?? [];
