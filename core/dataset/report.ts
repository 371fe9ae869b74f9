import type { Case, Finding } from './case.ts';

export interface CleaningSummary {
  cases: number;
  splits: Record<string, number>;
  /** By source. A case is aligned when each of its slots has a span. */
  sources: Record<string, { cases: number; aligned: number }>;
  /** Counts by action, then by reason. */
  reasons: Record<string, Record<string, number>>;
}

const grouped = <Item, Value>(items: Item[], key: (item: Item) => string, value: (group: Item[]) => Value) =>
  Object.fromEntries([...Map.groupBy(items, key)].map(([name, group]) => [name, value(group)]));

const count = (group: unknown[]): number => group.length;
const isAligned = ({ mentions }: Case): boolean => mentions.every(({ start }) => start !== null);

export const summarize = (cases: Case[], findings: Finding[]): CleaningSummary => ({
  cases: cases.length,
  splits: grouped(cases, ({ split }) => split, count),
  sources: grouped(
    cases,
    ({ source }) => source,
    (group) => ({ cases: group.length, aligned: group.filter(isAligned).length }),
  ),
  reasons: grouped(
    findings,
    ({ action }) => action,
    (group) => grouped(group, ({ reason }) => reason, count),
  ),
});
