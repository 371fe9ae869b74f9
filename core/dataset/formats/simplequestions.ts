import { InputError } from '../../errors.ts';
import type { Wording } from './format.ts';

/** Subject, property, object and question, with tabs between. `R19` is P19 read backwards. */
const LINE = /^\s*(Q\d+) *\t *([PR])(\d+) *\t[^\t]*\t([^\t]*)\s*$/i;

export const isSimpleQuestion = (line: string): boolean => LINE.test(line);

export function readSimpleQuestion(line: string): Wording[] {
  const [, subject, direction, number, cell] = LINE.exec(line) ?? [];
  if (!subject)
    throw new InputError('expected a subject, a property, an object and a question, with tabs between');
  const [known, property] = [`wd:${subject.toUpperCase()}`, `wdt:P${number}`];
  const fact = /r/i.test(direction!) ? `?answer ${property} ${known}` : `${known} ${property} ?answer`;
  // A spreadsheet saves a cell in quotes, with its own quotes doubled.
  const question = /^"((?:[^"]|"")*)"$/.exec(cell!.trim())?.[1]?.replaceAll('""', '"') ?? cell!;
  return [{ question, sparql: `SELECT DISTINCT ?answer WHERE { ${fact} }` }];
}
