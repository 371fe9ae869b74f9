import { createMiddleware } from 'hono/factory';
import type { App } from '../../env.ts';
import { addStarterCases } from '../intake.ts';
import { lexiconOf } from '../../lexicon/live.ts';
import { storeOf } from '../store.ts';

let hasStarterCases = false;

/** A fresh database gets them on first use, locally and when deployed alike. An isolate checks once. */
export const withStarterCases = createMiddleware<App>(async (c, next) => {
  if (!hasStarterCases) await addStarterCases(storeOf(c.env), lexiconOf(c.env));
  hasStarterCases = true;
  await next();
});
