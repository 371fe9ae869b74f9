/** Between the words of a question and the values of its slots. */
import { termLabel } from '../../answer/labels.ts';
import type { Entries } from '../../answer/labels.ts';
import { alignSlots } from '../../dataset/align.ts';
import { date, isLowerCased } from '../../model/literals.ts';
import { printTerm } from '../../query/print.ts';
import type { SlotKind } from '../../query/template.ts';
import { number, text } from '../../query/tree.ts';
import type { Literal, Query } from '../../query/tree.ts';
import { readDate, readNumber } from '../../text/numbers.ts';
import { withSpan } from './draft.ts';
import type { Draft } from './draft.ts';

/** Marks the words of any value that `before` did not have, if the question holds its name. */
export function withNewValuesMarked(draft: Draft, before: Draft, entries: Entries): Draft {
  const known = new Set(before.slots.map(({ value }) => value && printTerm(value)));
  const fresh = new Map(
    draft.slots.flatMap(({ slot, value, span }) =>
      value && !span && !known.has(printTerm(value)) ? [[slot, value] as const] : [],
    ),
  );
  const given = new Map(draft.slots.flatMap(({ slot, span }) => (span ? [[slot, span] as const] : [])));
  const aligned = alignSlots(draft.question, fresh, (slot) => [termLabel(fresh.get(slot)!, entries)], given);
  return [...aligned].reduce((next, [slot, { first, last }]) => withSpan(next, slot, { first, last }), draft);
}

export function readLiteral(kind: Exclude<SlotKind, 'entity'>, written: string): Literal | undefined {
  const [read, literal] = (
    { number: [readNumber, number], date: [readDate, date], string: [String, text] } as const
  )[kind];
  const value = read(written.trim().normalize());
  return value ? literal(value) : undefined;
}

/** A text that is compared with a lower-cased one matches nothing unless it is lower-case too. */
export const inComparedCase = (value: Literal, slot: string, template: Query): Literal =>
  isLowerCased(template, slot) ? { ...value, value: value.value.toLowerCase() } : value;
