import { withoutLabelColumns } from '../query/labels.ts';
import { printTerm } from '../query/print.ts';
import { triplesOf } from '../query/rewrite.ts';
import { isVariable, propertyOf } from '../query/tree.ts';
import type { Query, Term } from '../query/tree.ts';
import type { Diagram } from '../reply.ts';
import { conditionsOf, countedVariable, rankingOf } from './conditions.ts';
import { pathLabel, termLabel } from './labels.ts';
import type { Entries } from './labels.ts';

/** `slots` gives the placeholder that each printed term fills. */
export function diagramOf(query: Query, slots: ReadonlyMap<string, string>, entries: Entries): Diagram {
  const triples = triplesOf(query);
  const [conditions, ranking, counted] = [
    conditionsOf(query, entries),
    rankingOf(query),
    countedVariable(query),
  ];
  const answers = new Set([
    counted,
    ...withoutLabelColumns(query).columns.map(({ variable }) => variable.name),
  ]);

  function node(term: Term): Diagram['nodes'][number] {
    const id = printTerm(term);
    if (term.kind !== 'variable') {
      const kind = term.kind === 'literal' ? 'literal' : 'entity';
      return { id, kind, label: termLabel(term, entries), slot: slots.get(id), notes: [] };
    }
    const notes = conditions.flatMap(({ variable, words }) => (variable === term.name ? [words] : []));
    if (ranking?.variable === term.name) notes.push(ranking.words);
    if (counted === term.name) notes.push('counted');
    const isStatement = triples.some(
      ({ predicate, object }) => isVariable(object, term.name) && propertyOf(predicate)?.prefix === 'p',
    );
    return {
      id,
      kind: answers.has(term.name) ? 'answer' : isStatement ? 'statement' : 'variable',
      label: id,
      notes,
    };
  }

  const terms = new Map(
    triples.flatMap(({ subject, object }) => [subject, object]).map((term) => [printTerm(term), term]),
  );
  const edges = triples.map(({ subject, predicate, object }) => {
    const prefix = propertyOf(predicate)?.prefix;
    const label = prefix === 'ps' ? 'value' : pathLabel(predicate, entries);
    return { from: printTerm(subject), to: printTerm(object), label, qualifier: prefix === 'pq' };
  });
  return { nodes: [...terms.values()].map(node), edges };
}
