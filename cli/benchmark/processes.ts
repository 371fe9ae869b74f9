/** The time and memory of other processes. Only Linux tells their memory: elsewhere it counts as 0, and is not shown. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { InputError } from '../../core/errors.ts';
import { ROOT } from '../paths.ts';
import { timing } from './figures.ts';
import type { Timing } from './figures.ts';

const POLL_MS = 50;

function read(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

const childrenOf = (pid: number): number[] =>
  (read(pid, `task/${pid}/children`).match(/\d+/g) ?? []).map(Number);

const megabytes = (pid: number, field: 'VmHWM' | 'VmRSS'): number =>
  Number(new RegExp(`${field}:\\s*(\\d+)`).exec(read(pid, 'status'))?.[1] ?? 0) / 1024;

const peakWithChildren = (pid: number): number =>
  childrenOf(pid).reduce((sum, child) => sum + peakWithChildren(child), megabytes(pid, 'VmHWM'));

/** Of the workerd that started last. It also simulates D1, R2 and the Workflow engine. */
export function newestWorkerd() {
  const pid = childrenOf(process.pid).findLast((child) => read(child, 'comm').startsWith('workerd')) ?? 0;
  return {
    peakMb: () => megabytes(pid, 'VmHWM'),
    residentMb: () => megabytes(pid, 'VmRSS'),
    cpuMs: () => parseInt(read(pid, 'schedstat') || '0') / 1e6,
  };
}

/** Local workerd has no memory limit of its own. With this one, it ends if a Worker's JavaScript heap outgrows it. */
export const HEAP_LIMIT_MB = 64;

export async function withHeapLimit<Result>(start: () => Promise<Result>): Promise<Result> {
  process.env.MINIFLARE_WORKERD_V8_FLAGS = `--max-old-space-size=${HEAP_LIMIT_MB}`;
  return start().finally(() => delete process.env.MINIFLARE_WORKERD_V8_FLAGS);
}

/** `quiddity ARGS`, from its start to its end. */
export async function timeCommand(name: string, args: string[], runs = 1): Promise<Timing> {
  const times = [];
  let peak = 0;
  while (times.length < runs) {
    const start = performance.now();
    const child = spawn(process.execPath, [join(ROOT, 'cli/quiddity.js'), ...args], {
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    const polling = setInterval(() => (peak = Math.max(peak, peakWithChildren(child.pid!))), POLL_MS);
    const [errors, [code]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
    times.push(performance.now() - start);
    clearInterval(polling);
    if (code !== 0) throw new InputError(`quiddity ${args.join(' ')} failed.\n${errors}`);
  }
  return timing(name, times, peak);
}
