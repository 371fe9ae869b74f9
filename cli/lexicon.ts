import { DatabaseSync } from 'node:sqlite';
import { drizzle } from 'drizzle-orm/sqlite-proxy';
import { lexiconIn } from '../functions/lexicon/lexicon.ts';
import type { Lexicon } from '../functions/lexicon/lexicon.ts';
import { openGraph } from './graph/store.ts';

/** Reads D1's file directly, for commands that make many lookups and need no Worker. */
export function lexiconInFile(file: string): Lexicon {
  const sqlite = new DatabaseSync(file, { readOnly: true, returnArrays: true });
  return lexiconIn(
    drizzle(async (query, parameters) => ({ rows: sqlite.prepare(query).all(...parameters) })),
  );
}

export const openLexicon = async (stateDir: string): Promise<Lexicon> =>
  lexiconInFile((await openGraph(stateDir)).lexiconFile);
