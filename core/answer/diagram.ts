import { withoutLabelColumns } from '../query/labels.ts';
import { printTerm } from '../query/print.ts';
import { triplesOf } from '../query/rewrite.ts';
import { isVariable, negatedIn, propertyOf, select, variable } from '../query/tree.ts';
import type { Pattern, Query, Term } from '../query/tree.ts';
import type { Diagram } from '../reply.ts';
import { calculationsOf } from './calculations.ts';
import { conditionsOf, contendersIn, countedVariable, groupConditionsOf, rankingOf } from './conditions.ts';
import { pathLabel, termLabel } from './labels.ts';
import type { Entries } from './labels.ts';

interface Arrow {
  from: Term;
  to: Term;
  label: string;
  qualifier?: boolean;
}

function factArrows(patterns: Pattern[], lead: string, entries: Entries): Arrow[] {
  return triplesOf(select([], patterns)).map(({ subject, predicate, object }) => {
    const prefix = propertyOf(predicate)?.prefix;
    const label = lead + (prefix === 'ps' ? 'value' : pathLabel(predicate, entries));
    return { from: subject, to: object, label, qualifier: prefix === 'pq' };
  });
}

function arrowsOf(query: Query, entries: Entries): Arrow[] {
  const patterns = query.where.flatMap((node): Arrow[] => {
    const named = contendersIn(node);
    if (named) return named.terms.map((to) => ({ from: named.variable, to, label: 'may be' }));
    if (node.kind !== 'union') return factArrows([node], negatedIn(node) ? 'not: ' : '', entries);
    return node.branches.flatMap((branch, at) => factArrows(branch, at > 0 ? 'or: ' : 'either: ', entries));
  });
  const comparisons = conditionsOf(query, entries).flatMap(({ variable: name, words, other }) =>
    other ? { from: variable(name!), to: other, label: words } : [],
  );
  const calculations = calculationsOf(query).flatMap(({ inputs, result, name }) =>
    inputs.map((from) => ({ from, to: result, label: name })),
  );
  return [...patterns, ...comparisons, ...calculations];
}

/** `slots` gives the placeholder that each printed term fills. */
export function diagramOf(query: Query, slots: ReadonlyMap<string, string>, entries: Entries): Diagram {
  const triples = triplesOf(query);
  const [ranking, counted] = [rankingOf(query), countedVariable(query)];
  const notes = [
    ...conditionsOf(query, entries).filter(({ other }) => !other),
    ...groupConditionsOf(query, entries).map((each) => ({ ...each, words: `count ${each.words}` })),
    ...(ranking ? [ranking] : []),
    { variable: counted, words: 'counted' },
  ];
  const answers = withoutLabelColumns(query).columns.map((column) =>
    column.expression?.kind === 'call' ? column.expression.args[0] : column.variable,
  );

  function node(term: Term): Diagram['nodes'][number] {
    const id = printTerm(term);
    if (term.kind !== 'variable') {
      const kind = term.kind === 'literal' ? 'literal' : 'entity';
      return { id, kind, label: termLabel(term, entries), slot: slots.get(id), notes: [] };
    }
    const isStatement = triples.some(
      ({ predicate, object }) => isVariable(object, term.name) && propertyOf(predicate)?.prefix === 'p',
    );
    return {
      id,
      kind: answers.some((each) => isVariable(each, term.name))
        ? 'answer'
        : isStatement
          ? 'statement'
          : 'variable',
      label: id,
      notes: notes.flatMap((each) => (each.variable === term.name ? each.words : [])),
    };
  }

  const arrows = arrowsOf(query, entries);
  const terms = new Map(arrows.flatMap(({ from, to }) => [from, to]).map((term) => [printTerm(term), term]));
  return {
    nodes: [...terms.values()].map(node),
    edges: arrows.map(({ from, to, label, qualifier = false }) => ({
      from: printTerm(from),
      to: printTerm(to),
      label,
      qualifier,
    })),
  };
}
