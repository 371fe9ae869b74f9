import type { ChildProcess, StdioOptions } from 'node:child_process';
import { resolve } from 'node:path';
import { exitOnSignals, pythonFor, start } from '../train/python.ts';
import type { Model } from './folder.ts';

export interface Baseline {
  model: Model;
  folder: string;
  state: string;
}

/** Starts a task of models/train/thesis, in the environment that the model needs. */
export async function startTask(
  task: 'train' | 'predict',
  { model, folder, state }: Baseline,
  stdio?: StdioOptions,
): Promise<ChildProcess> {
  exitOnSignals();
  const python = await pythonFor(state, model === 'tagger' ? 'python-flair' : 'python');
  return start(python, ['-m', 'thesis', task, resolve(folder)], stdio);
}
