import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '..');
export const RELEASED_BUNDLE = join(ROOT, 'models/bundle');

/** What scripts/package.ts builds. An installed package runs from there, and has no sources and no build tools. */
export const LIBRARY = join(ROOT, 'lib');
export const IS_INSTALLED = import.meta.dirname === LIBRARY;
