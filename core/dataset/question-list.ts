/** Questions as people keep them: one a line, or in a table with a `question` column. */
import { InputError } from '../errors.ts';
import { csvRecords } from './csv.ts';
import type { CsvRecord } from './csv.ts';
import { pairs } from './formats/pairs.ts';
import type { Row } from './read.ts';

const DELIMITERS = [',', ';', '\t', '|'];
/** Titles and notes may stand above the header. */
const OPENING_LINES = 30;
const COLUMNS = {
  question: /^(questions?|question[ _-]?text|utterance)$/i,
  query: /^(query|sparql|sparql[ _-]?query)$/i,
  id: /^id$/i,
  split: /^split$/i,
};
const LIST_MARK = /^(\d+[.)]|[-*•])\s+/;

const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();
const filled = (cells: string[] = []): string[] => cells.filter(Boolean);
const isHeader = ({ cells }: CsvRecord): boolean =>
  cells?.some((cell) => COLUMNS.question.test(cell)) ?? false;

/** The widest row that names a question column. Of two alike, the first is a title. */
function findHeader(lines: string[]): { delimiter: string; line: number; cells: string[] } | undefined {
  return DELIMITERS.flatMap((delimiter) => {
    const records = csvRecords(lines.slice(0, OPENING_LINES), delimiter);
    return records
      .filter(
        (record, at) =>
          isHeader(record) && (filled(record.cells).length > 1 || !isHeader(records[at + 1] ?? { line: 0 })),
      )
      .map(({ line, cells }) => ({ delimiter, line, cells: cells! }));
  }).sort((a, b) => filled(b.cells).length - filled(a.cells).length || b.cells.length - a.cells.length)[0];
}

function tableRows(records: CsvRecord[], header: string[], headerLine: number): Row[] {
  const columns = Object.entries(COLUMNS).flatMap(([field, pattern]) => {
    const [first, second] = header.flatMap((cell, at) => (pattern.test(cell) ? at : []));
    if (second !== undefined)
      throw new InputError(
        `columns ${first! + 1} and ${second + 1} of line ${headerLine} could both be the ${field}: rename one`,
      );
    return first === undefined ? [] : { field, at: first };
  });
  const width = header.findLastIndex(Boolean) + 1;
  return records
    .filter((record) => record.line > headerLine && !isHeader(record))
    .map(({ line, cells }) => ({
      position: `line ${line}`,
      read() {
        if (!cells) throw new InputError('a quote is not closed');
        if (cells.slice(width).some(Boolean))
          throw new InputError(
            'the row has more cells than the header: put quotes round a cell that holds the separator',
          );
        const row = Object.fromEntries(columns.map(({ field, at }) => [field, cells[at] || null]));
        return pairs.read({ ...row, question: row.question && oneLine(row.question) });
      },
    }));
}

/** With no header, several columns leave open which one holds the questions. */
function refuseTable(lines: string[], isCsv: boolean): void {
  for (const delimiter of isCsv ? DELIMITERS : ['\t']) {
    const records = csvRecords(lines.slice(0, OPENING_LINES), delimiter);
    const wide = records.filter(({ cells }) => filled(cells).length > 1);
    if (wide.length > records.length / 2) {
      const shown = filled(wide[0]!.cells).join(' | ').slice(0, 120);
      throw new InputError(
        `it has several columns and none is headed "question" (line ${wide[0]!.line}: ${shown})`,
      );
    }
  }
}

/** A spreadsheet may pad a row with separators. */
const unpadded = (line: string): string => line.replace(/^[,;]+|(?<![,;])[,;]+$/g, '');

function listRows(lines: string[], after: number, isCsv: boolean): Row[] {
  // No line holds a NUL, so as the separator it keeps a record in one cell.
  const records = isCsv
    ? csvRecords(after === 0 ? lines.map(unpadded) : lines, '\0')
    : lines.map((text, at) => ({ line: at + 1, cells: [text] }));
  const items = records.flatMap(({ line, cells }) => {
    const question = oneLine(cells?.[0] ?? lines[line - 1]!);
    const isSkipped =
      line <= after || !question || /^(#(\s|$)|```)/.test(question) || COLUMNS.question.test(question);
    return isSkipped ? [] : { question, line };
  });
  // A title is set off by a blank line, and is no question in a list of questions.
  const first = items.findIndex(({ question }) => question.includes('?'));
  const hasTitle = after === 0 && first > 0 && first <= 3 && items[first]!.line > items[first - 1]!.line + 1;
  const isMarked = items.slice(hasTitle ? first : 0).every(({ question }) => LIST_MARK.test(question));
  return items.map(({ question, line }, at) => ({
    position: `line ${line}`,
    read() {
      if (hasTitle && at < first)
        throw new InputError('taken for a title: if it is a question, end it with "?"');
      return [{ question: isMarked ? question.replace(LIST_MARK, '') : question, sparql: null }];
    },
  }));
}

export function questionListRows(lines: string[], fileName: string): Row[] {
  const binary = lines.findIndex((line) => line.includes('\0'));
  if (binary >= 0) throw new InputError(`it is not UTF-8 text: line ${binary + 1} holds a NUL character`);
  const header = findHeader(lines);
  if (header && header.cells.length > 1)
    return tableRows(csvRecords(lines, header.delimiter), header.cells, header.line);
  const isCsv = /\.[ct]sv$/i.test(fileName);
  if (!header) refuseTable(lines, isCsv);
  return listRows(lines, header?.line ?? 0, isCsv);
}
