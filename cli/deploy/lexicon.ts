/** An imported lexicon as SQL files that D1 can import. */
import { statSync } from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { InputError } from '../../core/errors.ts';
import { lexiconSchema } from '../graph/lexicon-database.ts';
import { termsOfName } from '../graph/lexicon-writer.ts';
import { openGraph } from '../graph/store.ts';

const MAX_DATABASE_GB = 10;
/** D1 takes 100 KB in a statement. */
const STATEMENT_BYTES = 80_000;
/** A database answers nothing while it imports a file. */
const FILE_BYTES = 20_000_000;

type Row = (string | number | null)[];

export async function importedLexicon(state: string): Promise<string> {
  const { kind, lexiconFile } = await openGraph(state);
  if (kind !== 'imported')
    throw new InputError(`--lexicon needs \`quiddity graph import\` first: ${state} has no import.`);
  if (statSync(lexiconFile).size > MAX_DATABASE_GB * 1e9)
    throw new InputError(`The lexicon is over D1's ${MAX_DATABASE_GB} GB. Import a smaller subset.`);
  return lexiconFile;
}

/** A file has no parameters, and wrangler searches its text for statements: what could pass for one goes as hex. */
function literal(value: Row[number]): string {
  if (typeof value !== 'string') return `${value}`;
  return /[\p{Cc};]|transaction/iu.test(value)
    ? `CAST(x'${Buffer.from(value).toString('hex')}' AS TEXT)`
    : `'${value.replaceAll("'", "''")}'`;
}

function* grouped(parts: Iterable<string>, maxBytes: number): Generator<string[]> {
  let [group, bytes]: [string[], number] = [[], 0];
  for (const part of parts) {
    const size = Buffer.byteLength(part) + 1;
    if (group.length > 0 && bytes + size > maxBytes) {
      yield group;
      [group, bytes] = [[], 0];
    }
    group.push(part);
    bytes += size;
  }
  if (group.length > 0) yield group;
}

function* inserts(into: string, rows: IteratorObject<Row>): Generator<string> {
  const tuples = rows.map((row) => `(${row.map(literal).join()})`);
  for (const group of grouped(tuples, STATEMENT_BYTES)) yield `INSERT INTO ${into} VALUES ${group.join()};`;
}

function* statements(file: string): Generator<string> {
  using database = new DatabaseSync(file, { readOnly: true });
  const select = (sql: string) =>
    Iterator.from(database.prepare(sql).iterate()).map((row) => Object.values(row) as Row);
  for (const table of ['name_index', 'names', 'entities']) yield `DROP TABLE IF EXISTS ${table};`;
  yield lexiconSchema();
  // In this order, a load that stops half way finds only names whose entities are there.
  yield* inserts('entities', select('SELECT * FROM entities'));
  yield* inserts('names', select('SELECT * FROM names'));
  // The index keeps no text to copy, so its terms are worked out again.
  const terms = select("SELECT id, name FROM names WHERE entity LIKE 'Q%' ORDER BY id")
    .map(([id, name]): Row => [id!, termsOfName(name as string) ?? null])
    .filter(([, each]) => each);
  yield* inserts('name_index (rowid, terms)', terms);
}

/** Run in order, they replace whatever lexicon the database had. */
export function* lexiconFiles(file: string): Generator<string> {
  for (const group of grouped(statements(file), FILE_BYTES)) yield `${group.join('\n')}\n`;
}
