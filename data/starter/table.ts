/** The table format that README.md describes. */

export interface Row {
  id: string;
  /** What other cells call the entity: its label, with a note in brackets where labels clash. */
  name: string;
  cells: Cell[];
}

export interface Cell {
  column: string;
  text: string;
}

function parseIndentedCell(line: string): Cell {
  const colon = line.indexOf(':');
  if (colon < 0) throw new Error(`Expected "column: values" in "${line.trim()}"`);
  return { column: line.slice(0, colon).trim(), text: line.slice(colon + 1).trim() };
}

const splitLine = (line: string): string[] => line.split('|').map((text) => text.trim());

function parseTable(table: string): Row[] {
  const [header = '', ...lines] = table.split('\n').filter((line) => line && !line.startsWith('#'));
  const columns = splitLine(header).slice(2);
  const sharedCells: Cell[] = [];
  const rows: Row[] = [];
  for (const line of lines) {
    if (line.startsWith(' ')) {
      (rows.at(-1)?.cells ?? sharedCells).push(parseIndentedCell(line));
      continue;
    }
    const [id = '', name = '', ...texts] = splitLine(line);
    if (texts.length > columns.length) throw new Error(`${name} has more cells than its table has columns`);
    const cells = columns.map((column, index) => ({ column, text: texts[index] ?? '' }));
    rows.push({ id, name, cells: [...sharedCells, ...cells.filter((cell) => cell.text)] });
  }
  return rows;
}

export const parseTables = (file: string): Row[] =>
  file.replaceAll('\r', '').split('\n\n').flatMap(parseTable);

export const splitValues = (text: string): string[] => text.split('; ');

export const valuesOf = (row: Row, column: string): string[] =>
  row.cells.filter((cell) => cell.column === column).flatMap((cell) => splitValues(cell.text));
