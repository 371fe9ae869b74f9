import { isLabelTriple, withoutLabelColumns } from './labels.ts';
import { renameVariables, termsOf, triplesOf } from './rewrite.ts';
import { isVariable, propertyOf } from './tree.ts';
import type { Query } from './tree.ts';

/** Names variables by their part: ?answer, ?statement, ?label, then ?sbj or ?obj by first use. Repeats get _2, _3… */
export function withCanonicalVariables(query: Query): Query {
  const answers = new Set(withoutLabelColumns(query).columns.map(({ variable }) => variable.name));
  const triples = triplesOf(query);
  const names = new Map<string, string>();
  const counts = new Map<string, number>();

  for (const { term, role } of termsOf(query)) {
    if (term.kind !== 'variable' || names.has(term.name)) continue;
    const holders = triples.filter(({ object }) => isVariable(object, term.name));
    let stem = role === 'subject' ? 'sbj' : 'obj';
    if (answers.has(term.name)) stem = 'answer';
    else if (holders.some(isLabelTriple)) stem = 'label';
    else if (holders.some(({ predicate }) => propertyOf(predicate)?.prefix === 'p')) stem = 'statement';
    const count = (counts.get(stem) ?? 0) + 1;
    counts.set(stem, count);
    names.set(term.name, count === 1 ? stem : `${stem}_${count}`);
  }
  return renameVariables(query, (name) => names.get(name)!);
}
