import { rmSync } from 'node:fs';
import { DatabaseSync, type StatementSync } from 'node:sqlite';
import type { LexiconEntry } from '../../core/dump/lexicon-entry.ts';
import { indexTerms } from '../../core/lexicon/terms.ts';
import { wordsOf } from '../../core/text/words.ts';
import { formatCount } from '../progress.ts';
import { lexiconSchema } from './lexicon-database.ts';

// No journal: a build that fails is thrown away whole.
const STAGING = `
  PRAGMA main.journal_mode = OFF;
  PRAGMA staging.journal_mode = OFF;
  PRAGMA staging.synchronous = OFF;
  PRAGMA main.cache_size = -65536;
  PRAGMA staging.cache_size = -65536;
  CREATE TABLE staging.entries (id TEXT PRIMARY KEY, names, description, datatype, prominence, refers_to);
  CREATE TABLE staging.incoming (id TEXT PRIMARY KEY, referrers) WITHOUT ROWID;
  BEGIN;`;

const FILL_ENTITIES = `
  INSERT INTO incoming SELECT value, count(*) FROM entries, json_each(refers_to) GROUP BY value;
  INSERT INTO entities (id, label, description, datatype)
    SELECT id, names ->> 0, description, datatype FROM entries WHERE names <> '[]' ORDER BY id;`;

const BEST_KNOWN_FIRST = `
  SELECT id, names FROM entries LEFT JOIN incoming USING (id)
  ORDER BY prominence + coalesce(referrers, 0) DESC, CAST(substr(id, 2) AS INTEGER), id`;

/** What the index files a name under; nothing for a name with no words. */
export function termsOfName(name: string): string | undefined {
  const words = wordsOf(name);
  return words.length > 0 ? indexTerms(words) : undefined;
}

/** Fills an empty lexicon. The order of names is known only at the end, so entries wait on disk. */
export class LexiconWriter {
  readonly #database: DatabaseSync;
  readonly #stagingFile: string;
  readonly #stage: StatementSync;

  constructor(file: string) {
    this.#stagingFile = `${file}.staging`;
    this.#database = new DatabaseSync(file);
    this.#database.exec(lexiconSchema());
    this.#database.prepare('ATTACH ? AS staging').run(this.#stagingFile);
    this.#database.exec(STAGING);
    this.#stage = this.#database.prepare('INSERT OR IGNORE INTO entries VALUES (?, ?, ?, ?, ?, ?)');
  }

  /** Returns false, and keeps the earlier entry, for an entity that was added before. */
  add({ id, names, description, datatype, prominence, refersTo }: LexiconEntry): boolean {
    const row = [id, JSON.stringify(names), description, datatype, prominence, JSON.stringify(refersTo)];
    return this.#stage.run(...row).changes > 0;
  }

  /** Returns the number of names. */
  finish(report: (message: string) => void): number {
    const database = this.#database;
    database.exec(FILL_ENTITIES);
    const addName = database.prepare('INSERT INTO names (id, entity, name) VALUES (?, ?, ?)');
    const addTerms = database.prepare('INSERT INTO name_index (rowid, terms) VALUES (?, ?)');
    let count = 0;
    for (const row of database.prepare(BEST_KNOWN_FIRST).iterate()) {
      const id = row.id as string;
      for (const name of JSON.parse(row.names as string) as string[]) {
        addName.run(++count, id, name);
        const terms = id.startsWith('Q') && termsOfName(name);
        if (terms) addTerms.run(count, terms);
        if (count % 1000 === 0) report(`Indexed ${formatCount(count)} names`);
      }
    }
    database.exec(`INSERT INTO name_index (name_index) VALUES ('optimize'); COMMIT;`);
    // As workerd would set it, which it cannot while another process reads the file.
    database.exec('PRAGMA main.journal_mode = WAL');
    return count;
  }

  close(): void {
    this.#database.close();
    rmSync(this.#stagingFile, { force: true });
  }
}
