/** The sums that a query can BIND, and their words. */
import { printExpression } from '../query/print.ts';
import { variable } from '../query/tree.ts';
import type { Query, Variable } from '../query/tree.ts';

export interface Calculation {
  result: Variable;
  inputs: Variable[];
  /** For a column or an arrow. */
  name: string;
  words(...inputs: string[]): string;
}

// Each ?a and ?b stands for a variable.
const FORMULAS: [string, name: string, words: Calculation['words']][] = [
  [
    '(YEAR(?b) - YEAR(?a)) - IF((MONTH(?b) < MONTH(?a)) || ((MONTH(?b) = MONTH(?a)) && (DAY(?b) < DAY(?a))), 1, 0)',
    'age',
    (a, b) => `full years from ${a} to ${b}`,
  ],
  ['YEAR(?b) - YEAR(?a)', 'years', (a, b) => `calendar years from ${a} to ${b}`],
  ['YEAR(NOW()) - YEAR(?a)', 'years', (a) => `calendar years since ${a}`],
  ['ABS(YEAR(?a) - YEAR(?b))', 'years', (a, b) => `calendar years between ${a} and ${b}`],
  ['?a - ?b', 'difference', (a, b) => `${a} minus ${b}`],
  ['ABS(?a - ?b)', 'difference', (a, b) => `difference between ${a} and ${b}`],
  ['?a / ?b', 'ratio', (a, b) => `${a} divided by ${b}`],
  ['YEAR(?a)', 'year', (a) => `year of ${a}`],
  ['COALESCE(?a, NOW())', 'end date', (a) => `today, or ${a} if there is one`],
];

const VARIABLE = /\?(\w+)/g;
const namesIn = (text: string): string[] => [...text.matchAll(VARIABLE)].map(([, name]) => name!);

export const calculationsOf = ({ where }: Pick<Query, 'where'>): Calculation[] =>
  where.flatMap((node) => {
    if (node.kind !== 'bind') return [];
    const printed = printExpression(node.expression);
    const used = namesIn(printed);
    return FORMULAS.flatMap(([formula, name, words]) => {
      const given = new Map(namesIn(formula).map((letter, at) => [letter, used[at]]));
      if (formula.replace(VARIABLE, (_, letter: string) => `?${given.get(letter)}`) !== printed) return [];
      const inputs = [...given.keys()].sort().map((letter) => variable(given.get(letter)!));
      return [{ result: node.variable, inputs, name, words }];
    });
  });
