/** Copies a version from a server into a folder. */
import { createHash } from 'node:crypto';
import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError } from '../../core/errors.ts';
import { downloadPath, MANIFEST } from '../../core/export/api.ts';
import type { ListedFile, Manifest } from '../../core/export/api.ts';
import { callServer } from '../client.ts';

/** An export has a README.md, among others, and must not replace someone's own. */
async function checkIsFree(folder: string, paths: string[]): Promise<void> {
  const taken = paths.find((path) => existsSync(join(folder, path)));
  const manifest = await readFile(join(folder, MANIFEST), 'utf8').catch(() => '');
  if (taken && !/^\{\s*"name": "quiddity",/.test(manifest))
    throw new InputError(
      `${join(folder, taken)} is not part of an export. Choose another folder with --out.`,
    );
}

async function download(url: URL, { path, sha256 }: ListedFile, file: string): Promise<void> {
  const hash = createHash('sha256');
  await mkdir(dirname(file), { recursive: true });
  const { body } = await callServer(url, { headers: { 'accept-encoding': 'identity' } });
  async function* hashed(): AsyncGenerator<Uint8Array> {
    for await (const chunk of body ?? []) {
      hash.update(chunk);
      yield chunk;
    }
  }
  await pipeline(hashed, createWriteStream(file));
  if (hash.digest('hex') !== sha256) throw new InputError(`${path} does not match its checksum.`);
}

/** Nothing in `folder` is replaced until every file has arrived whole. */
export async function copyExport(
  server: string,
  version: string,
  folder: string,
  onFile: (path: string) => void,
): Promise<Manifest> {
  const urlOf = (path: string): URL => new URL(downloadPath(version, path), server);
  const text = await (await callServer(urlOf(MANIFEST))).text();
  const manifest = JSON.parse(text) as Manifest;
  const paths = [...manifest.files.map(({ path }) => path), MANIFEST];
  await checkIsFree(folder, paths);
  await mkdir(folder, { recursive: true });
  const draft = await mkdtemp(join(folder, '.partial-'));
  try {
    for (const file of manifest.files) {
      onFile(file.path);
      await download(urlOf(file.path), file, join(draft, file.path));
    }
    await writeFile(join(draft, MANIFEST), text);
    for (const path of paths) {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await rename(join(draft, path), join(folder, path));
    }
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
  return manifest;
}
