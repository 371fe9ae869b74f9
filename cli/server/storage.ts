/**
 * What a state folder keeps whichever graph it has: reviews, accounts and all else that Miniflare persists.
 * workerd does not wait for a file that another process is writing, so one command at a time has it open.
 */
import { existsSync, linkSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import type { DatabaseSync } from 'node:sqlite';
import { setTimeout } from 'node:timers/promises';
import { lexiconMount } from '../graph/store.ts';
import type { StoredGraph } from '../graph/store.ts';
import { RETRY_MS, tryLock } from '../lock.ts';
import { ROOT } from '../paths.ts';

/** A lock that nothing refers to would be closed by the garbage collector. */
const heldLocks = new Set<DatabaseSync>();

export interface Storage {
  /** Options for `startWorkerd`. */
  mount(graph: StoredGraph): ReturnType<typeof lexiconMount>;
  /** Whether the reviews are known to have every migration, which takes half a second to find out from D1. */
  isMigrated(): boolean;
  markMigrated(): void;
  /** Tells other commands to go through this server, rather than wait for their turn. */
  share(url: string): void;
  release(): void;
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
  const migrations = readdirSync(join(ROOT, 'migrations/reviews')).filter((name) => name.endsWith('.sql'));
  const mark = join(folder, `migrated-${migrations.length}`);
  heldLocks.add(lock);
  rmSync(addressFile, { force: true });
  return {
    mount(graph) {
      link = linkLexicon(graph, folder);
      const mount = lexiconMount({ folder });
      return { ...mount, d1Databases: { ...mount.d1Databases, DB: 'reviews' } };
    },
    isMigrated: () => existsSync(mark),
    markMigrated: () => writeFileSync(mark, ''),
    share: (url) => writeFileSync(addressFile, url),
    release() {
      if (!heldLocks.delete(lock)) return;
      if (link) removeDatabase(link);
      rmSync(addressFile, { force: true });
      lock.close();
    },
  };
}

/** The storage, or else the address of the server that shares it, or else nothing. */
async function tryStorage(folder: string): Promise<Storage | URL | null> {
  const addressFile = join(folder, 'address');
  const lock = tryLock(join(folder, 'lock'));
  if (lock) return storageIn(folder, lock, addressFile);
  return URL.parse(await readFile(addressFile, 'utf8').catch(() => ''));
}

/** For a command that can do without: it neither makes a storage nor waits. */
export async function idleStorage(state: string): Promise<Storage | URL | null> {
  const folder = resolve(state, 'storage');
  return existsSync(folder) ? tryStorage(folder) : null;
}

/** Waits for a command that does not share. */
export async function claimStorage(state: string): Promise<Storage | URL> {
  const folder = resolve(state, 'storage');
  mkdirSync(folder, { recursive: true });
  for (let tries = 1; ; tries++) {
    const storage = await tryStorage(folder);
    if (storage) return storage;
    if (tries === 10) console.error(`Waiting for another command that is using the reviews in ${state}…`);
    await setTimeout(RETRY_MS);
  }
}
