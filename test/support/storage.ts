import { globSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';

/** Opens the file of a state folder's reviews database, to see what is really stored. */
export function openReviews(state) {
  const files = globSync(join(state, 'storage/d1/*/*.sqlite'));
  const file = files.find((candidate) => {
    using database = new DatabaseSync(candidate, { readOnly: true, timeout: 5000 });
    return database.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'users'").get();
  });
  return new DatabaseSync(file, { timeout: 5000 });
}

/** Every row of every table, as text. */
export function storedText(state) {
  using database = openReviews(state);
  const tables = database.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").all();
  return JSON.stringify(tables.map(({ name }) => database.prepare(`SELECT * FROM "${name}"`).all()));
}

export function runSql(state, statement, ...parameters) {
  using database = openReviews(state);
  return database.prepare(statement).all(...parameters);
}
