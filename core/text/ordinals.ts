/** Places in an order as people write them. */

const ORDINALS = `first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
  fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth`.split(/\s+/);
const TENS = ['twent', 'thirt', 'fort', 'fift', 'sixt', 'sevent', 'eight', 'ninet'];

/** "3rd", "third", "twentieth" or "forty-fourth" in digits. */
export function readOrdinal(written: string): string | undefined {
  const plain = written.toLowerCase();
  const digits = /^([1-9]\d{0,3})(st|nd|rd|th)$/.exec(plain)?.[1];
  if (digits) return digits;
  if (ORDINALS.includes(plain)) return String(ORDINALS.indexOf(plain) + 1);
  const [, stem = '', unit] = /^([a-z]+?)(?:ieth|y[- ]([a-z]+))$/.exec(plain) ?? [];
  const units = unit ? ORDINALS.indexOf(unit) + 1 : 0;
  const isWhole = TENS.includes(stem) && (!unit || (units >= 1 && units <= 9));
  return isWhole ? String(20 + 10 * TENS.indexOf(stem) + units) : undefined;
}

export function writeOrdinal(place: number): string {
  const suffix = Math.floor(place / 10) % 10 === 1 ? undefined : ['th', 'st', 'nd', 'rd'][place % 10];
  return `${place}${suffix ?? 'th'}`;
}
