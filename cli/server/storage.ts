/**
 * What a state folder keeps whichever graph it has: reviews, accounts and all else that Miniflare persists.
 * workerd does not wait for a file that another process is writing, so one command at a time has it open.
 */
import { existsSync, linkSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout } from 'node:timers/promises';
import { drizzle } from 'drizzle-orm/d1';
import { migrate } from 'drizzle-orm/d1/migrator';
import type { Miniflare } from 'miniflare';
import { LOCAL_USER } from '../../core/accounts/local.ts';
import { users } from '../../functions/accounts/schema.ts';
import { lexiconMount } from '../graph/store.ts';
import type { StoredGraph } from '../graph/store.ts';
import { ROOT } from '../paths.ts';

const SQLITE_BUSY = 5;
const RETRY_MS = 200;

/** A lock that nothing refers to would be closed by the garbage collector. */
const heldLocks = new Set<DatabaseSync>();

export interface Storage {
  /** Options for `convertV4MiniflareOptions`. */
  mount(graph: StoredGraph): ReturnType<typeof lexiconMount>;
  /** Tells other commands to go through this server, rather than wait for their turn. */
  share(url: string): void;
  release(): void;
}

/** The system ends a SQLite lock with its process, however that ends. */
function tryLock(file: string): DatabaseSync | undefined {
  const lock = new DatabaseSync(file);
  try {
    lock.exec('BEGIN IMMEDIATE');
    return lock;
  } catch (error) {
    lock.close();
    if ((error as { errcode?: number }).errcode !== SQLITE_BUSY) throw error;
    return undefined;
  }
}

function removeDatabase(file: string): void {
  for (const suffix of ['', '-wal', '-shm']) rmSync(file + suffix, { force: true });
}

/**
 * Miniflare keeps all its databases in one folder, so the lexicon gets a hard link there.
 * The link has a journal of its own, so the Worker must never write through it.
 */
function linkLexicon(graph: StoredGraph, folder: string): string {
  const link = join(folder, relative(graph.folder, graph.lexiconFile));
  mkdirSync(dirname(link), { recursive: true });
  removeDatabase(link);
  linkSync(graph.lexiconFile, link);
  return link;
}

/** The lexicon in a folder of its own, for a server whose writes need not last. */
export function privateMount(graph: StoredGraph) {
  const folder = mkdtempSync(join(graph.folder, 'private-'));
  linkLexicon(graph, folder);
  return { mount: lexiconMount({ folder }), remove: () => rmSync(folder, { recursive: true, force: true }) };
}

function storageIn(folder: string, lock: DatabaseSync, addressFile: string): Storage {
  let link: string | undefined;
  heldLocks.add(lock);
  rmSync(addressFile, { force: true });
  return {
    mount(graph) {
      link = linkLexicon(graph, folder);
      const mount = lexiconMount({ folder });
      return { ...mount, d1Databases: { ...mount.d1Databases, DB: 'reviews' } };
    },
    share: (url) => writeFileSync(addressFile, url),
    release() {
      if (!heldLocks.delete(lock)) return;
      if (link) removeDatabase(link);
      rmSync(addressFile, { force: true });
      lock.close();
    },
  };
}

/** The storage, if the state has one that no other command is using. */
export function idleStorage(state: string): Storage | undefined {
  const folder = resolve(state, 'storage');
  const lock = existsSync(folder) && tryLock(join(folder, 'lock'));
  return lock ? storageIn(folder, lock, join(folder, 'address')) : undefined;
}

/** The storage, or else the address of the server that shares it. Waits for a command that does not share. */
export async function claimStorage(state: string): Promise<Storage | URL> {
  const folder = resolve(state, 'storage');
  const addressFile = join(folder, 'address');
  mkdirSync(folder, { recursive: true });
  for (let tries = 1; ; tries++) {
    const lock = tryLock(join(folder, 'lock'));
    if (lock) return storageIn(folder, lock, addressFile);
    const address = URL.parse(await readFile(addressFile, 'utf8').catch(() => ''));
    if (address) return address;
    if (tries === 10) console.error(`Waiting for another command that is using the reviews in ${state}…`);
    await setTimeout(RETRY_MS);
  }
}

export async function prepareDatabase(miniflare: Miniflare, isLocal: boolean): Promise<void> {
  const database = drizzle(await miniflare.getD1Database('DB'));
  await migrate(database, { migrationsFolder: join(ROOT, 'migrations/reviews') });
  if (isLocal) await database.insert(users).values(LOCAL_USER).onConflictDoNothing();
}
