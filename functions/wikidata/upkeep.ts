import type { Bindings } from '../env.ts';
import { dropExpired } from './cache.ts';
import { logFailure, refreshProperties } from './properties.ts';
import { deadlineOf } from './settings.ts';

/** No question is waiting, so the one large query may take longer than others. */
const PATIENCE = 3;

export async function keepUp(env: Bindings): Promise<void> {
  await dropExpired(env);
  await refreshProperties(env, PATIENCE * deadlineOf(env)).catch(logFailure);
}
