/** Conversion to the SI units in which Wikidata writes its normalised amounts. */
import { PREFIXES } from '../wikidata.ts';
import type { Quantity } from './entity.ts';

/** For each standard unit, how many of it make one of another. */
const FACTORS: Record<string, Record<string, string>> = {
  Q11573: {
    Q11573: '1', // metre
    Q178674: '0.000000001', // nanometre
    Q175821: '0.000001', // micrometre
    Q174789: '0.001', // millimetre
    Q174728: '0.01', // centimetre
    Q200323: '0.1', // decimetre
    Q828224: '1000', // kilometre
    Q218593: '0.0254', // inch
    Q3710: '0.3048', // foot
    Q482798: '0.9144', // yard
    Q253276: '1609.344', // mile
    Q93318: '1852', // nautical mile
    Q1811: '149597870700', // astronomical unit
    Q531: '9460730472580800', // light-year
    Q12129: '30856775814913700', // parsec
  },
  Q25343: {
    Q25343: '1', // square metre
    Q2489298: '0.0001', // square centimetre
    Q185078: '100', // are
    Q35852: '10000', // hectare
    Q712226: '1000000', // square kilometre
    Q857027: '0.09290304', // square foot
    Q81292: '4046.8564224', // acre
    Q232291: '2589988.110336', // square mile
  },
  Q11570: {
    Q11570: '1', // kilogram
    Q483261: '0.0000000000000000000000000016605390666', // dalton
    Q3241121: '0.000001', // milligram
    Q41803: '0.001', // gram
    Q191118: '1000', // tonne
    Q2655272: '1000000000000000', // exagram
    Q14754979: '1000000000000000000', // zettagram
    Q613726: '1000000000000000000000', // yottagram
    Q48013: '0.028349523125', // ounce
    Q100995: '0.45359237', // pound
    Q681996: '5972200000000000000000000', // Earth mass
    Q651336: '1898130000000000000000000000', // Jupiter mass
    Q180892: '1988550000000000000000000000000', // solar mass
  },
  Q11574: {
    Q11574: '1', // second
    Q723733: '0.001', // millisecond
    Q7727: '60', // minute
    Q25235: '3600', // hour
    Q573: '86400', // day
    Q23387: '604800', // week
    Q577: '31536000', // year
    Q1092296: '31557600', // annum
  },
  Q844211: {
    Q844211: '1', // kilogram per cubic metre
    Q15639371: '1000', // gram per cubic centimetre
  },
};

const CONVERSIONS = new Map(
  Object.entries(FACTORS).flatMap(([standard, factors]) =>
    Object.entries(factors).map(([id, factor]) => [
      PREFIXES.wd + id,
      { unit: PREFIXES.wd + standard, factor },
    ]),
  ),
);

/** Exact, as floating point would make 1.1 km 1100.0000000000002 m. */
function multiply(a: string, b: string): string {
  const decimals = (text: string) => text.split('.')[1]?.length ?? 0;
  const scale = decimals(a) + decimals(b);
  const product = BigInt(a.replace('.', '')) * BigInt(b.replace('.', ''));
  const digits = String(product < 0n ? -product : product).padStart(scale + 1, '0');
  const point = digits.length - scale;
  const fraction = digits.slice(point).replace(/0+$/, '');
  return `${product < 0n ? '-' : '+'}${digits.slice(0, point)}${fraction && `.${fraction}`}`;
}

export function inStandardUnit(quantity: Quantity): Quantity | undefined {
  const conversion = CONVERSIONS.get(quantity.unit);
  if (!conversion) return undefined;
  const { unit, factor } = conversion;
  return { amount: factor === '1' ? quantity.amount : multiply(quantity.amount, factor), unit };
}
