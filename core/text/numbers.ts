/** Numbers and dates as people write them. */

const SCALES: Record<string, number> = { hundred: 2, thousand: 3, million: 6, billion: 9, trillion: 12 };
export const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);

/** Moves the decimal point in the text, since floats would turn 1.1 million into 1100000.0000000002. */
function shifted(whole: string, fraction: string, places: number): string {
  const digits = fraction.padEnd(places, '0');
  const rest = digits.slice(places);
  return `${whole}${digits.slice(0, places)}`.replace(/^0+(?=\d)/, '') + (rest && `.${rest}`);
}

/** "1,200,000", "−1.5", "2 million" or "three" as a SPARQL number. */
export function readNumber(written: string): string | undefined {
  const plain = written
    .toLowerCase()
    .replace(/^(−|minus\s+|negative\s+)/, '-')
    .replace(/^[a-z]+/, (word) => (NUMBER_WORDS.includes(word) ? String(NUMBER_WORDS.indexOf(word)) : word))
    .replace(/^an?(?=\s)/, '1')
    .replace(/(?<=\d)bn$/, ' billion')
    // A unit typed without a space. With fewer digits, "m" may be a million.
    .replace(/(?<=\d)(km2?|cm|kg)$|(?<=\d{4})m$/, '');
  const match = /^([-+]?)(\d{1,3}(?:[, ]\d{3})+|\d*)(?:\.(\d+))?(e[-+]?\d{1,3})?(?:\s*([a-z]+))?$/.exec(
    plain,
  );
  if (!match) return undefined;
  const [, sign, whole = '', fraction = '', exponent = '', scale] = match;
  if ((!whole && !fraction) || (scale && !Object.hasOwn(SCALES, scale))) return undefined;
  const digits = shifted(whole.replace(/\D/g, '') || '0', fraction, scale ? SCALES[scale]! : 0);
  return `${sign === '-' ? '-' : ''}${digits}${exponent}`;
}

export const dateTime = (year: number, month = 1, day = 1): string =>
  `${String(year).padStart(4, '0')}-${String(month).padStart(2, '0')}-${String(day).padStart(2, '0')}T00:00:00Z`;

/** "1990", "2006-10-10", "10 October 2006" or "Oct 10th, 2006" as an xsd:dateTime. 01/02/2024 is ambiguous. */
export function readDate(written: string): string | undefined {
  const plain = written.toLowerCase().replace(/(?<=\d)(st|nd|rd|th)\b|\bof\b|[,.]/g, ' ');
  const iso = /^(\d{4})(?:-(\d\d)-(\d\d))?$/.exec(plain);
  const parts = /^(?:(\d\d?)\s+)?([a-z]{3,})\s+(?:(\d\d?)\s+)?(\d{3,4})$/.exec(plain);
  const [year, month, day] = parts
    ? [parts[4], MONTHS.findIndex((name) => name.startsWith(parts[2]!)) + 1, parts[1] ?? parts[3] ?? 1].map(
        Number,
      )
    : [iso?.[1], iso?.[2] ?? 1, iso?.[3] ?? 1].map(Number);
  const date = dateTime(year!, month, day);
  return new Date(date).getUTCDate() === day ? date : undefined;
}
