/** Decades and centuries as people write them. */
import { readOrdinal } from './ordinals.ts';

/** Years, both included. */
export interface Period {
  from: number;
  to: number;
}

const DECADES = ['thirties', 'forties', 'fifties', 'sixties', 'seventies', 'eighties', 'nineties'];
const LAST_CENTURY = 21;

/** "1970s", "70s", "seventies", "1800s" or "19th century". "The 20s" may be of either century, and is not read. */
export function readPeriod(written: string): Period | undefined {
  const plain = written.toLowerCase();
  const century = Number(readOrdinal(/^(.+)[- ]century$/.exec(plain)?.[1] ?? ''));
  if (century <= LAST_CENTURY) return { from: 100 * century - 99, to: 100 * century };
  const digits = DECADES.includes(plain)
    ? `${DECADES.indexOf(plain) + 3}0`
    : /^([12]\d\d0|[3-9]0)['’]?s$/.exec(plain)?.[1];
  if (!digits) return undefined;
  const from = Number(digits.padStart(4, '19'));
  return { from, to: from + (from % 100 === 0 && from < 2000 ? 99 : 9) };
}
