import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout } from 'node:timers/promises';
import { InputError } from '../core/errors.ts';

const SQLITE_BUSY = 5;
export const RETRY_MS = 200;

/** The system ends a SQLite lock with its process, however that ends. */
export function tryLock(file: string): DatabaseSync | undefined {
  mkdirSync(dirname(file), { recursive: true });
  const lock = new DatabaseSync(file);
  try {
    lock.exec('BEGIN IMMEDIATE');
    return lock;
  } catch (error) {
    lock.close();
    if ((error as { errcode?: number }).errcode !== SQLITE_BUSY) throw error;
    return undefined;
  }
}

/** To be held with `using`. `activity` ends the sentence "Another command is…". */
export function lockOrRefuse(file: string, activity: string): Disposable {
  const lock = tryLock(file);
  if (!lock) throw new InputError(`Another command is ${activity}. Try again when it has finished.`);
  return lock;
}

export async function lockInTurn(file: string): Promise<Disposable> {
  for (;;) {
    const lock = tryLock(file);
    if (lock) return lock;
    await setTimeout(RETRY_MS);
  }
}
