import { InputError } from '../../errors.ts';
import type { Wording } from './format.ts';

/**
 * Subject, property, object and question. `R19` is P19 read backwards. The published files use tabs and no quoting,
 * and a spreadsheet saves them again with commas or semicolons and with quotes.
 */
const LINE = /^\s*"?(Q\d+)"? *([\t,;]) *"?([PR])(\d+)"? *\2[^\t,;]*\2(.*)$/i;

export const isSimpleQuestion = (line: string): boolean => LINE.test(line);

export function readSimpleQuestion(line: string): Wording[] {
  const [, subject, separator = '', direction, number, rest = ''] = LINE.exec(line) ?? [];
  if (!subject) throw new InputError('expected a subject, a property, an object and a question');
  if (/Q\d+\t[PR]\d+\t/.test(rest)) throw new InputError('two rows have run together');
  const quoted = new RegExp(`^ *"((?:[^"]|"")*)" *(?:${separator}|$)`).exec(rest)?.[1];
  if (quoted === undefined && /^ *"[^"]*(""[^"]*)*$/.test(rest))
    throw new InputError('a quote is not closed');
  const [known, property] = [`wd:${subject.toUpperCase()}`, `wdt:P${number}`];
  const fact = /r/i.test(direction!) ? `?answer ${property} ${known}` : `${known} ${property} ?answer`;
  const question = quoted?.replaceAll('""', '"') ?? rest.split(separator)[0]!;
  return [{ question, sparql: `SELECT DISTINCT ?answer WHERE { ${fact} }` }];
}
