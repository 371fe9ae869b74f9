import { existsSync, readdirSync, statSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, utimes } from 'node:fs/promises';
import { join } from 'node:path';

/** A server that has run for a while may still be using a recent one. */
const KEPT_FOLDERS = 8;

async function removeOldFolders(parent: string): Promise<void> {
  const usedAt = (folder: string): number => statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const folders = readdirSync(parent).map((name) => join(parent, name));
  for (const folder of folders.sort((a, b) => usedAt(b) - usedAt(a)).slice(KEPT_FOLDERS))
    await rm(folder, { recursive: true, force: true });
}

/** The folder for a fingerprint, which `make` fills if it is missing. It appears whole or not at all. */
export async function madeOnce(
  parent: string,
  fingerprint: string,
  make: (draft: string) => Promise<void>,
): Promise<string> {
  const folder = join(parent, fingerprint.slice(0, 12));
  if (!existsSync(folder)) {
    await mkdir(parent, { recursive: true });
    const draft = await mkdtemp(join(parent, 'draft-'));
    try {
      await make(draft);
      await rename(draft, folder);
    } catch (error) {
      // Another command may have finished the same folder first.
      if (!existsSync(folder)) throw error;
    } finally {
      await rm(draft, { recursive: true, force: true });
    }
    await removeOldFolders(parent);
  }
  await utimes(folder, new Date(), new Date());
  return folder;
}
