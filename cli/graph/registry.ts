/**
 * Which folders hold a state's graphs, and which processes use them. It is a SQLite file, so that a switch is
 * atomic and commands that run at once take turns. A folder goes once it is neither current nor in use.
 */
import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { InputError } from '../../core/errors.ts';

export type GraphKind = 'starter' | 'imported';

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS graphs (kind TEXT PRIMARY KEY, folder TEXT NOT NULL, manifest TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS users (folder TEXT, pid INTEGER, PRIMARY KEY (folder, pid));`;

const GRAPH_FOLDER = /^[\da-f-]{36}$/;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

export class Registry<Manifest> {
  readonly #root: string;

  constructor(stateDir: string) {
    this.#root = resolve(stateDir, 'graphs');
    try {
      mkdirSync(this.#root, { recursive: true });
    } catch (error) {
      throw new InputError(`Cannot use ${stateDir} as the state folder: ${(error as Error).message}`);
    }
  }

  pathOf(folder: string): string {
    return join(this.#root, folder);
  }

  /** The current graph of a kind. Its folder stays for as long as this process runs. */
  use(kind: GraphKind): { folder: string; manifest: Manifest } | undefined {
    return this.#transaction((database) => {
      const row = database.prepare('SELECT folder, manifest FROM graphs WHERE kind = ?').get(kind);
      if (!row) return undefined;
      database.prepare('INSERT OR IGNORE INTO users VALUES (?, ?)').run(row.folder!, process.pid);
      return { folder: row.folder as string, manifest: JSON.parse(row.manifest as string) };
    });
  }

  /** A new, empty folder, in use by this process. */
  reserve(): string {
    const folder = randomUUID();
    this.#transaction((database) =>
      database.prepare('INSERT INTO users VALUES (?, ?)').run(folder, process.pid),
    );
    mkdirSync(this.pathOf(folder));
    return folder;
  }

  release(folder: string): void {
    this.#transaction((database) =>
      database.prepare('DELETE FROM users WHERE folder = ? AND pid = ?').run(folder, process.pid),
    );
  }

  publish(kind: GraphKind, folder: string, manifest: Manifest): void {
    this.#transaction((database) =>
      database.prepare('REPLACE INTO graphs VALUES (?, ?, ?)').run(kind, folder, JSON.stringify(manifest)),
    );
  }

  /** Returns whether there was such a graph. */
  withdraw(kind: GraphKind): boolean {
    const { changes } = this.#transaction((database) =>
      database.prepare('DELETE FROM graphs WHERE kind = ?').run(kind),
    );
    return changes > 0;
  }

  /** Deletes replaced graphs, and what killed imports left behind. */
  sweep(): void {
    const unused = this.#transaction((database) => {
      database.function('is_running', (pid) => Number(isRunning(pid as number)));
      database.exec('DELETE FROM users WHERE NOT is_running(pid)');
      const needed = database.prepare(
        'SELECT 1 FROM graphs WHERE folder = ?1 UNION SELECT 1 FROM users WHERE folder = ?1',
      );
      return readdirSync(this.#root).filter((name) => GRAPH_FOLDER.test(name) && !needed.get(name));
    });
    for (const folder of unused) rmSync(this.pathOf(folder), { recursive: true, force: true });
  }

  #transaction<Result>(work: (database: DatabaseSync) => Result): Result {
    using database = new DatabaseSync(join(this.#root, 'registry.sqlite'), { timeout: 30_000 });
    database.exec(`BEGIN IMMEDIATE; ${SCHEMA}`);
    const result = work(database);
    database.exec('COMMIT');
    return result;
  }
}
