/** Dates as Wikibase's RDF export writes them. */
import { PREFIXES } from '../wikidata.ts';
import type { Time } from './entity.ts';

const YEAR_PRECISION = 9;
const MONTH_PRECISION = 10;
export const DAY_PRECISION = 11;

const JULIAN_CALENDAR = `${PREFIXES.wd}Q1985786`;
/** Wikibase converts no day before the first Julian day number. */
const FIRST_JULIAN_YEAR = -4712;
const LAST_JULIAN_YEAR = 200_000;

const TIMESTAMP = /^([-+]?\d{1,16})-(\d\d)-(\d\d)T(\d\d:\d\d:\d\dZ)$/;

/** Years are astronomical: 0 is 1 BCE. */
type Day = [year: number, month: number, day: number];

const clamp = (value: number, highest: number): number => Math.min(Math.max(value, 1), highest);

function daysInMonth(year: number, month: number): number {
  // The calendar repeats every 400 years, and Date cannot hold geological ones.
  return new Date(Date.UTC(2000 + (year % 400), month, 0)).getUTCDate();
}

function julianToGregorian([year, month, day]: Day): Day {
  const leapYear = month <= 2 ? year - 1 : year;
  const drift = Math.floor(leapYear / 100) - Math.floor(leapYear / 400) - 2;
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day + drift);
  return [date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate()];
}

function format([year, month, day]: Day): string {
  const pad = (value: number, digits: number) => String(value).padStart(digits, '0');
  return `${year < 0 ? '-' : ''}${pad(Math.abs(year), 4)}-${pad(month, 2)}-${pad(day, 2)}`;
}

/** The `xsd:dateTime` of a time, unless it has none, as the year 0 has not. */
export function xsdDateTime({ time, precision, calendarmodel }: Time): string | undefined {
  const [, yearText, monthText, dayText, clock] = TIMESTAMP.exec(time) ?? [];
  const written = Number(yearText);
  if (!written) return undefined;
  const year = written < 0 && precision >= YEAR_PRECISION ? written + 1 : written;
  const month = precision >= MONTH_PRECISION ? clamp(Number(monthText), 12) : 1;
  const day = precision >= DAY_PRECISION ? clamp(Number(dayText), 31) : 1;
  const isJulianDay = calendarmodel === JULIAN_CALENDAR && precision >= DAY_PRECISION;
  const date: Day =
    isJulianDay && year >= FIRST_JULIAN_YEAR && year <= LAST_JULIAN_YEAR
      ? julianToGregorian([year, month, day])
      : [year, month, Math.min(day, daysInMonth(year, month))];
  return `${format(date)}T${clock}`;
}
