/** A case while it is being edited. Every change goes through here, which keeps its three layers consistent. */
import { date } from '../../model/literals.ts';
import { printTerm } from '../../query/print.ts';
import { deriveTemplate, fillTemplate, slotKind, slotsOf } from '../../query/template.ts';
import type { SlotKind } from '../../query/template.ts';
import { entity, number, text } from '../../query/tree.ts';
import type { Query, Slot, Term } from '../../query/tree.ts';
import { overlaps, tokenize } from '../../text/tokens.ts';
import type { Span } from '../../text/tokens.ts';

export interface DraftSlot {
  slot: string;
  /** Missing until the reviewer has found it. */
  value?: Term;
  span?: Span;
}

export interface Draft {
  question: string;
  template: Query;
  slots: DraftSlot[];
}

/** Values that no question holds. They let a slot that is still empty be numbered like the others. */
const STAND_INS: Record<SlotKind, (digits: string) => Term> = {
  entity: (digits) => entity(`Q${digits}`),
  number,
  date,
  string: text,
};
const standIn = (slot: string, index: number): Term => STAND_INS[slotKind(slot)](`${'9'.repeat(20)}${index}`);

const valuesOf = (slots: DraftSlot[]): Map<string, Term> =>
  new Map(slots.flatMap(({ slot, value }) => (value ? [[slot, value]] : [])));

/** Placeholders remain only where a value is missing. */
export const filledQuery = ({ template, slots }: Draft): Query => fillTemplate(template, valuesOf(slots));

/** `query` may hold values, the draft's placeholders or new ones. Spans stay with their values. */
export function withQuery(draft: Draft, query: Query): Draft {
  const open = fillTemplate(query, valuesOf(draft.slots));
  const standIns = new Map(slotsOf(open).map((slot, index) => [slot, standIn(slot, index)]));
  const { template, values } = deriveTemplate(fillTemplate(open, standIns));
  const empty = new Set([...standIns.values()].map(printTerm));
  const present = new Set([...values.values()].map(printTerm));
  const identityOf = ({ slot, value }: DraftSlot): string =>
    printTerm(value ?? standIns.get(slot) ?? { kind: 'slot', name: slot });

  const slots = [...values].map(([slot, value]): DraftSlot => {
    const same = draft.slots.filter((old) => identityOf(old) === printTerm(value));
    const replaced = draft.slots.filter((old) => old.slot === slot && !present.has(identityOf(old)));
    const span = (same.length > 0 ? same : replaced).find((old) => old.span)?.span;
    return { slot, ...(!empty.has(printTerm(value)) && { value }), ...(span && { span }) };
  });
  return { ...draft, template, slots };
}

/** The words stay marked, even where the new value is of another kind and so changes the placeholder. */
export function withValue(draft: Draft, name: string, value: Term): Draft {
  const slots = draft.slots.map((each) => (each.slot === name ? { ...each, value } : each));
  return withQuery({ ...draft, slots }, draft.template);
}

/** Any other slot gives up its claim to these words. */
export function withSpan(draft: Draft, name: string, span: Span | undefined): Draft {
  const slots = draft.slots.map(({ span: old, ...rest }) => {
    const next = rest.slot === name ? span : old && span && overlaps(old, span) ? undefined : old;
    return next ? { ...rest, span: next } : rest;
  });
  return { ...draft, slots };
}

/** A placeholder that the draft does not use. `withQuery` gives it its proper number. */
export const emptySlot = (kind: SlotKind): Slot => ({
  kind: 'slot',
  name: `<${{ entity: 'obj', number: 'num', date: 'date', string: 'str_value' }[kind]}_0>`,
});

/** A span survives if its words do: by its place when the change lies to one side of it, or else by search. */
export function withQuestion(draft: Draft, question: string): Draft {
  const [before, after] = [draft.question, question].map((each) =>
    tokenize(each).map((token) => token.text),
  ) as [string[], string[]];
  const shared = (a: string[], b: string[]): number => {
    const differs = a.findIndex((word, at) => word !== b[at]);
    return differs < 0 ? a.length : differs;
  };
  const [head, tail] = [shared(before, after), shared(before.toReversed(), after.toReversed())];
  const growth = after.length - before.length;

  function moved({ first, last }: Span): Span | undefined {
    if (last < head) return { first, last };
    if (first >= before.length - tail) return { first: first + growth, last: last + growth };
    const words = before.slice(first, last + 1);
    const found = after.findIndex((_, at) => words.every((word, offset) => after[at + offset] === word));
    if (found >= 0) return { first: found, last: found + last - first };
    const holdsChange = first <= head && last >= before.length - tail - 1 && last + growth >= first;
    return holdsChange ? { first, last: last + growth } : undefined;
  }

  const unmarked = draft.slots.reduce((next, { slot }) => withSpan(next, slot, undefined), {
    ...draft,
    question,
  });
  return draft.slots.reduce((next, { slot, span }) => withSpan(next, slot, span && moved(span)), unmarked);
}
