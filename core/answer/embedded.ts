/** Spellings that suit the embedded graph. They ask the same. */
import { isDescriptionTriple } from '../query/labels.ts';
import { printPath, printTerm } from '../query/print.ts';
import { entityIdOf, iri, select, text, triple, variable } from '../query/tree.ts';
import type { Pattern, Query, Triple } from '../query/tree.ts';
import type { Entries } from './labels.ts';

/** It holds no descriptions, so a named entity's comes from the lexicon. */
function fromLexicon(node: Triple, entries: Entries): Pattern | undefined {
  const description = entries.get(entityIdOf(node.subject) ?? '')?.description;
  if (!description || node.object.kind !== 'variable') return undefined;
  return { kind: 'values', variables: [node.object], rows: [[{ ...text(description), language: 'en' }]] };
}

/** With no named entity to start from, Oxigraph would walk up from every instance of anything. */
function subclassesFirst(node: Triple, triples: Triple[]): Pattern[] | undefined {
  const { subject, predicate, object } = node;
  if (predicate.kind !== 'path' || printPath(predicate) !== 'wdt:P31/wdt:P279*') return undefined;
  const isNarrowed = triples.some((other) => {
    const ends = [other.subject, other.object];
    return other !== node && ends.some(entityIdOf) && ends.map(printTerm).includes(printTerm(subject));
  });
  if (subject.kind !== 'variable' || !entityIdOf(object) || isNarrowed) return undefined;
  const kind = variable(`${subject.name}_class`);
  const subclasses = select([kind], [triple(kind, predicate.items[1]!, object)]);
  return [{ kind: 'subquery', query: subclasses }, triple(subject, iri('wdt:P31'), kind)];
}

export function forEmbeddedGraph(query: Query, entries: Entries): Query {
  const triples = query.where.filter((node) => node.kind === 'triple');
  const where = query.where.flatMap((node) => {
    if (node.kind !== 'triple') return node;
    return (isDescriptionTriple(node) ? fromLexicon(node, entries) : subclassesFirst(node, triples)) ?? node;
  });
  return { ...query, where };
}
