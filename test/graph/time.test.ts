import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { xsdDateTime } from '../../core/dump/time.ts';
import { PREFIXES } from '../../core/wikidata.ts';
import { QUICK } from './fixtures.ts';

const CALENDARS = { Gregorian: `${PREFIXES.wd}Q1985727`, Julian: `${PREFIXES.wd}Q1985786` };

const dayOf = (day: string, precision: number, calendar: keyof typeof CALENDARS) =>
  xsdDateTime({ time: `${day}T00:00:00Z`, precision, calendarmodel: CALENDARS[calendar] })?.split('T')[0];

describe('dates', () => {
  it.each([
    ['+1889-04-07', 11, 'Gregorian', '1889-04-07'],
    ['+00000001889-04-07', 10, 'Gregorian', '1889-04-01'],
    ['+1889-04-07', 9, 'Gregorian', '1889-01-01'],
    ['+1900-02-31', 11, 'Gregorian', '1900-02-28'],
    ['-0001-00-00', 9, 'Gregorian', '0000-01-01'],
    ['-0500-00-00', 7, 'Gregorian', '-0500-01-01'],
    ['-13798000000-00-00', 3, 'Gregorian', '-13798000000-01-01'],
    ['+0000-00-00', 9, 'Gregorian', undefined],
    ['+1582-10-05', 11, 'Julian', '1582-10-15'],
    ['+1700-02-29', 11, 'Julian', '1700-03-11'],
    ['+1642-12-25', 11, 'Julian', '1643-01-04'],
    ['-0044-03-15', 11, 'Julian', '-0043-03-13'],
    ['+1642-12-00', 10, 'Julian', '1642-12-01'],
  ] as const)('writes %s at precision %i, %s, as %s', (day, precision, calendar, expected) => {
    expect(dayOf(day, precision, calendar)).toBe(expected);
  });

  it('agrees with the count of days since the Julian epoch', () => {
    const between = (min: number, max: number) => fc.integer({ min, max });
    const property = fc.property(between(2, 2500), between(1, 12), between(1, 28), (year, month, day) => {
      const yearsFromMarch = year + 4800 - (month <= 2 ? 1 : 0);
      const dayOfYear = Math.floor((153 * ((month + 9) % 12) + 2) / 5) + day;
      const julianDay = Math.floor(yearsFromMarch * 365.25) + dayOfYear - 32_083;
      const expected = new Date((julianDay - 2_440_588) * 86_400_000).toISOString().slice(0, 10);
      const written = [year, month, day].map((part) => String(part).padStart(2, '0')).join('-');
      expect(dayOf(`+${written}`, 11, 'Julian')).toBe(expected);
    });
    fc.assert(property, QUICK);
  });
});
