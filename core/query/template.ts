import { printTerm } from './print.ts';
import { expressionsOf, rewrite, termsOf, triplesOf } from './rewrite.ts';
import { entityIdOf, isCall, isDate, isNumber } from './tree.ts';
import type { Expression, Literal, Query, Term } from './tree.ts';

export type SlotKind = 'entity' | 'number' | 'string' | 'date';

export interface Template {
  template: Query;
  /** By placeholder, in order of first use. */
  values: Map<string, Term>;
}

export function slotKind(name: string): SlotKind {
  if (name.startsWith('<num')) return 'number';
  if (name.startsWith('<str')) return 'string';
  return name.startsWith('<date') ? 'date' : 'entity';
}

/** Language tags, regular expression flags and the 1 or 0 of an IF say how to work it out, not what was asked. */
function settingsOf(query: Query): Set<Expression> {
  const settings = expressionsOf(query).flatMap((node) => {
    if (node.kind !== 'call') return [];
    if (isCall(node.args[0], 'LANG') || isCall(node.args[1], 'LANG')) return node.args;
    if (node.name === 'IF') return node.args.filter((arg) => arg.kind === 'literal' && isNumber(arg));
    return node.name === 'REGEX' ? node.args.slice(2) : [];
  });
  const serviceOptions = triplesOf(query).filter(({ subject }) => printTerm(subject) === 'bd:serviceParam');
  return new Set([...settings, ...serviceOptions.map(({ object }) => object)]);
}

function literalStem(literal: Literal): string | undefined {
  if (isNumber(literal)) return 'num';
  if (isDate(literal)) return 'date';
  return literal.datatype ? undefined : 'str_value';
}

/**
 * Replaces entities and literal values by placeholders. An entity is numbered by the first triple that holds it,
 * or after the last triple if none does. Entities in `constants` stay.
 */
export function deriveTemplate(query: Query, constants: ReadonlySet<string> = new Set()): Template {
  const names = new Map<string, string>();
  const isNew = (term: Term): boolean => !names.has(printTerm(term));
  const needsSlot = (term: Term): boolean => {
    const id = entityIdOf(term);
    return id !== undefined && !constants.has(id) && isNew(term);
  };
  rewrite(query, {
    term(term, role, tripleNumber) {
      if ((role === 'subject' || role === 'object') && needsSlot(term)) {
        names.set(printTerm(term), `<${role === 'subject' ? 'sbj' : 'obj'}_${tripleNumber}>`);
      }
      return term;
    },
  });

  const settings = settingsOf(query);
  const counts = new Map([['obj', triplesOf(query).length]]);
  const values = new Map<string, Term>();
  const template = rewrite(query, {
    term(term, role) {
      if (settings.has(term) || role === 'predicate') return term;
      const stem = term.kind === 'literal' ? isNew(term) && literalStem(term) : needsSlot(term) && 'obj';
      if (stem) {
        const count = (counts.get(stem) ?? 0) + 1;
        counts.set(stem, count);
        names.set(printTerm(term), count === 1 && stem !== 'obj' ? `<${stem}>` : `<${stem}_${count}>`);
      }
      const name = names.get(printTerm(term));
      if (!name) return term;
      values.set(name, term);
      return { kind: 'slot', name };
    },
  });
  return { template, values };
}

/** Values enter as terms of the tree, so no text can change the query's structure. */
export const fillTemplate = (template: Query, values: ReadonlyMap<string, Term>): Query =>
  rewrite(template, { term: (term) => (term.kind === 'slot' ? (values.get(term.name) ?? term) : term) });

export const slotsOf = (template: Query): string[] => [
  ...new Set(termsOf(template).flatMap(({ term }) => (term.kind === 'slot' ? [term.name] : []))),
];

export const entitiesOf = (query: Query): string[] => [
  ...new Set(termsOf(query).flatMap(({ term }) => entityIdOf(term) ?? [])),
];

/** A slot's value as replies and datasets give it: an id, or a literal's text. */
export const plainValue = (term: Term): string =>
  term.kind === 'literal' ? term.value : (entityIdOf(term) ?? printTerm(term));
