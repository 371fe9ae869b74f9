/** What it means that a life, a term of office or an organisation has no end date. */
import { expressionsOf, termsOf } from '../query/rewrite.ts';
import {
  bind,
  call,
  exists,
  filter,
  iri,
  isCall,
  isIri,
  isVariable,
  negatedIn,
  number,
  propertyOf,
  triple,
  variable,
} from '../query/tree.ts';
import type { Expression, Pattern, Query, Triple } from '../query/tree.ts';
import { optional } from './value-nodes.ts';

const [BIRTH, DEATH] = ['P569', 'P570'];
const STARTS: Record<string, string> = { [DEATH]: BIRTH, P576: 'P571', P582: 'P580' };
const MAX_AGE = number('120');

/** The end date that a pattern says is missing. */
export function missingEnd(node: Pattern): Triple | undefined {
  const [fact, ...rest] = negatedIn(node) ?? [];
  const isEnd = fact?.kind === 'triple' && (propertyOf(fact.predicate)?.id ?? '') in STARTS;
  return isEnd && rest.length === 0 && fact.object.kind === 'variable' ? fact : undefined;
}

/** A missing end shows that something goes on only if its start is known: the undated are not all alive. */
export const knownStarts = ({ where }: Query): Pattern[] =>
  where.flatMap((node, at) => {
    const end = missingEnd(node);
    if (!end) return [];
    const { prefix, id } = propertyOf(end.predicate)!;
    // In a list of countries, "not dissolved" only keeps out those of history.
    if (id !== DEATH && prefix !== 'pq' && end.subject.kind === 'variable') return [];
    const start = variable(`start_${at}`);
    const age = call('-', call('YEAR', call('NOW')), call('YEAR', start));
    const known = triple(end.subject, iri(`${prefix}:${STARTS[id]}`), start);
    return id === DEATH ? [known, filter(call('<=', age, MAX_AGE))] : [known];
  });

/** Whether all that is asked of a date is that it is late enough. */
function isOnlyBoundedBelow(query: Query, name: string): boolean {
  const isIt = (node?: Expression) => isVariable(isCall(node, 'YEAR') ? node.args[0] : node, name);
  const bounds = expressionsOf(query).filter(
    (node) =>
      (isCall(node, '>', '>=') && isIt(node.args[0])) || (isCall(node, '<', '<=') && isIt(node.args[1])),
  );
  const uses = termsOf(query).filter(({ term }) => isVariable(term, name));
  return bounds.length > 0 && uses.length === bounds.length + 1;
}

/** "Who held it in 2025" must find a term that has not ended. That of someone dead only lacks its date. */
export function withOpenTerms(query: Query): Query {
  const triples = query.where.filter((node) => node.kind === 'triple');
  const added: Pattern[] = [];
  const closed = query.where.filter((node) => {
    if (node.kind !== 'triple' || !isIri(node.predicate, 'pq:P582')) return true;
    const { subject: statement, object: end } = node;
    if (statement.kind !== 'variable' || end.kind !== 'variable') return true;
    const details = triples.filter(({ subject }) => isVariable(subject, statement.name));
    const hasStart = details.some(({ predicate }) => isIri(predicate, 'pq:P580'));
    if (!hasStart || !isOnlyBoundedBelow(query, end.name)) return true;
    const parties = [
      ...triples.flatMap(({ subject, object }) => (isVariable(object, statement.name) ? subject : [])),
      ...details.flatMap(({ predicate, object }) => (propertyOf(predicate)?.prefix === 'ps' ? object : [])),
    ];
    const stated = variable(`${end.name}_stated`);
    const death = variable(`${end.name}_death`);
    added.push(
      optional(triple(statement, node.predicate, stated)),
      bind(call('COALESCE', stated, call('NOW')), end),
      ...parties.map((party) =>
        filter(call('||', call('BOUND', stated), exists([triple(party, iri(`wdt:${DEATH}`), death)], true))),
      ),
    );
    return false;
  });
  return { ...query, where: [...closed, ...added] };
}
