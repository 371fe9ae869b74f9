// This build needs no Buffer, so it runs in a page as well.
import { CsvError, parse } from 'csv-parse/browser/esm/sync';

export interface CsvRecord {
  line: number;
  /** Missing when a quote is never closed. */
  cells?: string[];
}

const MAX_RECORD_LINES = 100;

function cellsOf(text: string, delimiter: string, relaxed = false): string[] | 'open' | undefined {
  try {
    const [cells = []] = parse(text, { delimiter, trim: !relaxed, relax_quotes: relaxed });
    return cells.map((cell) => cell.trim());
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return error.code === 'CSV_QUOTE_NOT_CLOSED' ? 'open' : undefined;
  }
}

/** Parses a record at a time, so that a stray quote costs its own line and not the rest. Blank rows are left out. */
export function csvRecords(lines: string[], delimiter: string): CsvRecord[] {
  const records: CsvRecord[] = [];
  for (let at = 0; at < lines.length;) {
    let length = 1;
    let cells = cellsOf(lines[at]!, delimiter);
    while (cells === 'open' && length < MAX_RECORD_LINES && at + length < lines.length) {
      if (lines[at + length++]!.includes('"'))
        cells = cellsOf(lines.slice(at, at + length).join('\n'), delimiter);
    }
    if (!Array.isArray(cells)) [cells, length] = [cellsOf(lines[at]!, delimiter, true), 1];
    if (!Array.isArray(cells)) records.push({ line: at + 1 });
    else if (cells.some(Boolean)) records.push({ line: at + 1, cells });
    at += length;
  }
  return records;
}
