/** Counts that pages keep apart and that add up. A key is a kind and its names, as a JSON array. */
export type Tally = Record<string, number>;

export function count(tally: Tally, key: string[]): void {
  const text = JSON.stringify(key);
  tally[text] = (tally[text] ?? 0) + 1;
}

export function addTo(total: Tally, part: Tally): void {
  for (const [key, amount] of Object.entries(part)) total[key] = (total[key] ?? 0) + amount;
}

/** The counts of one kind, largest first. */
export const countsOf = (tally: Tally, kind: string): { names: string[]; cases: number }[] =>
  Object.entries(tally)
    .map(([key, cases]) => ({ key: JSON.parse(key) as string[], cases }))
    .filter(({ key }) => key[0] === kind)
    .map(({ key, cases }) => ({ names: key.slice(1), cases }))
    .sort((a, b) => b.cases - a.cases);

/** Summed by their first name. */
export function totalsOf(tally: Tally, kind: string): Record<string, number> {
  const totals = new Map<string, number>();
  for (const { names, cases } of countsOf(tally, kind))
    totals.set(names[0]!, (totals.get(names[0]!) ?? 0) + cases);
  return Object.fromEntries(totals);
}
