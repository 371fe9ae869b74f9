import type { Bindings } from '../env.ts';

/**
 * Whether this is `quiddity serve`. Its mark is a service binding, which no variable or secret can imitate, and
 * with the mark every host but loopback is refused.
 */
export const isLocal = ({ LOOPBACK }: Pick<Bindings, 'LOOPBACK'>): boolean =>
  typeof LOOPBACK?.fetch === 'function';
