import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { InputError } from '../../core/errors.ts';
import { toolCall, WRANGLER } from '../server/build.ts';

/** Each throws an InputError if wrangler fails. */
export interface Wrangler {
  /** On the user's terminal, where wrangler may ask what it needs. */
  run(...args: string[]): Promise<void>;
  /** What it prints, as JSON. */
  read(...args: string[]): Promise<unknown>;
}

async function call(args: string[], stdio: 'inherit' | 'pipe'): Promise<string> {
  const { args: command, ...options } = toolCall(WRANGLER, args);
  const child = spawn(process.execPath, command, { ...options, stdio: ['inherit', stdio, stdio] });
  const [output, errors, [code]] = await Promise.all([
    child.stdout ? text(child.stdout) : '',
    child.stderr ? text(child.stderr) : '',
    once(child, 'close'),
  ]);
  if (code === 0) return output;
  throw new InputError(
    `${output}${errors}\`wrangler ${args.join(' ')}\` failed. It is safe to deploy again.`,
  );
}

export const wrangler: Wrangler = {
  run: async (...args) => void (await call(args, 'inherit')),
  // A notice, such as that of a proxy, may come before the JSON.
  read: async (...args) => JSON.parse((await call(args, 'pipe')).replace(/^[^]*?^(?=\[)/m, '')),
};
