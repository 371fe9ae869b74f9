import type { Question } from '../model/input.ts';
import type { Span } from '../text/tokens.ts';
import { nameKey, wordsOf } from '../text/words.ts';

/** Wikidata's unit "year BC". */
export const YEAR_BCE = 'Q29964144';

const UNIT_NAMES: Record<string, string> = {
  [YEAR_BCE]: 'BCE, BC',
  Q11573: 'm, metre, meter',
  Q174728: 'cm, centimetre, centimeter',
  Q174789: 'mm, millimetre, millimeter',
  Q828224: 'km, kilometre, kilometer',
  Q218593: 'inch',
  Q3710: 'ft, foot, feet',
  Q253276: 'mi, mile',
  Q25343: 'm2, sq m, square metre, square meter',
  Q712226: 'km2, sq km, square km, square kilometre, square kilometer',
  Q232291: 'sq mi, square mile',
  Q35852: 'ha, hectare',
  Q81292: 'acre',
  Q11570: 'kg, kilo, kilogram',
  Q41803: 'g, gram',
  Q191118: 'tonne',
  Q100995: 'lb, lbs, pound',
  Q11574: 'second',
  Q7727: 'min, minute',
  Q25235: 'hour',
  Q573: 'day',
};

const UNITS = new Map(
  Object.entries(UNIT_NAMES).flatMap(([id, names]) =>
    names.split(', ').map((name) => [nameKey(wordsOf(name)), id]),
  ),
);

export const unitSymbol = (id: string): string => UNIT_NAMES[id]!.split(', ')[0]!;

/** The unit that follows a number in the question, as in "taller than 20,000 feet". */
export function unitAfter({ words }: Question, { last }: Span): string | undefined {
  const attached = words[last]!.replace(/^\d+/, '');
  return (
    UNITS.get(attached) ??
    UNITS.get(nameKey(words.slice(last + 1, last + 3))) ??
    UNITS.get(words[last + 1] ?? '')
  );
}
