import type { Progress } from '../../core/review/api.ts';

const DAY_MS = 86_400_000;
const [FEWEST_COLUMNS, MOST_COLUMNS] = [7, 60];

/** Evenly spaced days up to `today`, each with the totals that it ended on. Days before the first have none. */
export function columnsOf(history: Progress['history'], today: string) {
  const end = Math.max(Date.parse(today), Date.parse(history.at(-1)?.day ?? today));
  const days = (end - Date.parse(history[0]?.day ?? today)) / DAY_MS + 1;
  const step = Math.ceil(days / MOST_COLUMNS);
  const length = Math.max(FEWEST_COLUMNS, Math.ceil(days / step));
  return Array.from({ length }, (_, index) => {
    const day = new Date(end - (length - 1 - index) * step * DAY_MS).toISOString().slice(0, 10);
    return { day, states: history.findLast((each) => each.day <= day)?.states };
  });
}

/** Round numbers from 0 to at least `most`. */
export function ticksTo(most: number): number[] {
  const magnitude = 10 ** Math.floor(Math.log10(Math.max(1, most / 4)));
  const step = [1, 2, 5, 10].map((factor) => factor * magnitude).find((each) => each * 4 >= most)!;
  return Array.from({ length: Math.max(1, Math.ceil(most / step)) + 1 }, (_, index) => index * step);
}
