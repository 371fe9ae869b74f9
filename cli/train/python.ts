/** Runs the trainer in a Python environment of its own, inside the state folder. */
import { spawn } from 'node:child_process';
import type { ChildProcess, StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { copyFile, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { InputError } from '../../core/errors.ts';
import { ROOT } from '../paths.ts';

const TRAINER = join(ROOT, 'models/train');
const IS_WINDOWS = process.platform === 'win32';

/** Flair needs an older Transformers than the trainer does. */
const ENVIRONMENTS = {
  python: { requirements: 'requirements.txt', variable: 'QUIDDITY_PYTHON' },
  'python-flair': { requirements: 'requirements-flair.txt', variable: 'QUIDDITY_FLAIR_PYTHON' },
};

export interface TrainerOptions {
  work: string;
  encoder: string;
  /** The inner units that each of its layers keeps. */
  units: number;
  epochs: number;
  seed: number;
  /** The bundle to continue from. */
  base?: string;
}

export interface Trainer {
  run(task: 'tokenizer' | 'train'): Promise<void>;
  serve(): ChildProcess;
}

export function start(command: string, args: string[], stdio: StdioOptions = ['ignore', 2, 2]): ChildProcess {
  // By default idle threads spin, which makes training ten times slower once anything else needs a core.
  const env = { OMP_WAIT_POLICY: 'PASSIVE', HF_HUB_DISABLE_TELEMETRY: '1', ...process.env };
  const child = spawn(command, args, { cwd: TRAINER, env, stdio });
  const stop = (): void => void child.kill();
  process.once('exit', stop);
  return child.once('exit', () => process.off('exit', stop));
}

/** An uncaught signal would end this process and leave Python running. */
export function exitOnSignals(): void {
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
}

export async function succeed(child: ChildProcess, failure: string): Promise<void> {
  const [code] = await once(child, 'close').catch(() => [-1]);
  if (code !== 0) throw new InputError(failure);
}

/** The interpreter that the environment's variable names, or else one that is set up in the state folder. */
export async function pythonFor(state: string, name: keyof typeof ENVIRONMENTS): Promise<string> {
  const { requirements, variable } = ENVIRONMENTS[name];
  const named = process.env[variable];
  if (named) return named;
  const folder = resolve(state, name);
  const python = join(folder, IS_WINDOWS ? 'Scripts/python.exe' : 'bin/python');
  const [wanted, installed] = [join(TRAINER, requirements), join(folder, 'requirements.txt')];
  if (existsSync(installed) && (await readFile(installed)).equals(await readFile(wanted))) return python;
  console.error(`Setting up Python in ${folder}`);
  const system = IS_WINDOWS ? 'python' : 'python3';
  const advice = `Training needs Python 3.11 or later with venv, or ${variable} naming one that has the packages.`;
  await succeed(start(system, ['-m', 'venv', folder]), advice);
  await succeed(start(python, ['-m', 'pip', 'install', '--quiet', '-r', wanted]), `pip failed. ${advice}`);
  await copyFile(wanted, installed);
  return python;
}

export async function openTrainer(state: string, options: TrainerOptions): Promise<Trainer> {
  const python = await pythonFor(state, 'python');
  const args = (task: string): string[] => [
    '-m',
    'trainer',
    task,
    ...Object.entries(options).map(([name, value]) => `--${name}=${value}`),
  ];
  return {
    run: (task) =>
      succeed(
        start(python, args(task)),
        'The trainer stopped. The same command resumes from its last checkpoint.',
      ),
    serve: () => start(python, args('serve'), ['pipe', 'pipe', 2]),
  };
}
