import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '..');
export const RELEASED_BUNDLE = join(ROOT, 'models/bundle');
