/** What the benchmark finds, and how it is printed. */
import { table } from '../progress.ts';

export interface Timing {
  name: string;
  runs: number;
  /** In milliseconds. */
  p50: number;
  p95: number;
  mean: number;
  /** The peak of the processes that did the work. */
  memoryMb?: number;
}

export interface Target {
  name: string;
  value: number;
  unit: string;
  atMost?: number;
  atLeast?: number;
}

export interface Figures {
  timings: Timing[];
  targets: Target[];
  notes: string[];
}

export function timing(name: string, times: number[], memoryMb?: number): Timing {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number): number => sorted[Math.ceil(share * sorted.length) - 1]!;
  const mean = sorted.reduce((sum, time) => sum + time, 0) / sorted.length;
  return { name, runs: sorted.length, p50: at(0.5), p95: at(0.95), mean, memoryMb };
}

/** Times by name, in the order in which the names first came. */
export class Samples extends Map<string, number[]> {
  add(name: string, time: number): void {
    if (!this.has(name)) this.set(name, []);
    this.get(name)!.push(time);
  }

  async time<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    const start = performance.now();
    const result = await work();
    this.add(name, performance.now() - start);
    return result;
  }

  of(name: string): Timing {
    return timing(name, this.get(name)!);
  }

  all(memoryMb?: number): Timing[] {
    return [...this].map(([name, times]) => timing(name, times, memoryMb));
  }
}

const figure = (value: number): string =>
  value.toLocaleString('en', { maximumFractionDigits: value < 10 ? 2 : value < 100 ? 1 : 0 });

export const isMet = ({ value, atMost = Infinity, atLeast = -Infinity }: Target): boolean =>
  value <= atMost && value >= atLeast;

export const timingTable = (title: string, timings: Timing[]): string =>
  table(
    [title, 'Runs', 'p50, ms', 'p95, ms', 'Mean, ms', 'Peak MB'],
    timings.map(({ name, runs, p50, p95, mean, memoryMb }) => [
      name,
      ...[runs, p50, p95, mean].map(figure),
      memoryMb ? figure(Math.round(memoryMb)) : '',
    ]),
  );

export const targetTable = (targets: Target[]): string =>
  table(
    ['Target', 'Measured', 'Limit', ''],
    targets.map((target) => [
      target.name,
      figure(target.value) + target.unit,
      (target.atLeast === undefined ? `≤ ${target.atMost}` : `≥ ${target.atLeast}`) + target.unit,
      isMet(target) ? 'met' : 'MISSED',
    ]),
  );
