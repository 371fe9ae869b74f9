/** Whose votes count. */
import type { User } from '../accounts/api.ts';

export interface GoldRecord {
  seen: number;
  passed: number;
  /** Passed cases that were wrong as shown. Confirming everything never earns one. */
  mended: number;
}

const PASSES_NEEDED = 3;
const PASS_MARK = 0.75;

const passes = ({ seen, passed, mended }: GoldRecord): boolean =>
  passed >= PASSES_NEEDED && mended > 0 && passed >= PASS_MARK * seen;

/** One slip is forgiven. */
const fails = ({ seen, passed }: GoldRecord): boolean => seen - passed > 1 && passed < PASS_MARK * seen;

export const votesCount = ({ role, trusted }: Pick<User, 'role' | 'trusted'>, record: GoldRecord): boolean =>
  role !== 'reviewer' || passes(record) || (trusted && !fails(record));

/** How many cases come before the next gold one: on average 1 until the reviewer passes, then 14. */
export const casesUntilGold = (record: GoldRecord): number =>
  Math.floor(Math.random() * (passes(record) ? 29 : 3));
