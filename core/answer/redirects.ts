import { rewrite } from '../query/rewrite.ts';
import { entity, entityIdOf } from '../query/tree.ts';
import type { Query, Term } from '../query/tree.ts';
import type { Entries } from './labels.ts';

/** A query on an item that was merged into another finds nothing. */
export function currentTerm(term: Term, entries: Entries): Term {
  const target = entries.get(entityIdOf(term) ?? '')?.redirect;
  return target ? entity(target) : term;
}

export const followRedirects = (query: Query, entries: Entries): Query =>
  rewrite(query, { term: (term) => currentTerm(term, entries) });
