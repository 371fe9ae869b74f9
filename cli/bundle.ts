import { hash } from 'node:crypto';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { InputError } from '../core/errors.ts';
import { BUNDLE_FORMAT } from '../core/model/bundle.ts';
import type { Manifest } from '../core/model/bundle.ts';
import { readText } from './dataset/files.ts';

/** Cloudflare's limit on a static asset. */
export const MAX_FILE_BYTES = 25 * 2 ** 20;

export const fitsEdge = ({ files }: Manifest): boolean => files.every(({ bytes }) => bytes <= MAX_FILE_BYTES);

async function readManifest(bundle: string): Promise<Manifest> {
  const file = join(bundle, 'manifest.json');
  const text = await readText(file);
  let manifest: Manifest | null;
  try {
    manifest = JSON.parse(text) as Manifest | null;
  } catch (cause) {
    throw new InputError(`${file} is not valid JSON.`, { cause });
  }
  if (manifest?.format !== BUNDLE_FORMAT)
    throw new InputError(`${bundle} is not a model bundle of format ${BUNDLE_FORMAT}.`);
  return manifest;
}

/** Refuses a bundle that is not as its manifest says. */
export async function verifyBundle(bundle: string): Promise<Manifest> {
  const manifest = await readManifest(bundle);
  for (const { path, sha256 } of manifest.files) {
    const file = join(bundle, basename(path));
    if (hash('sha256', await readFile(file)) !== sha256)
      throw new InputError(`${file} does not match its checksum.`);
  }
  return manifest;
}

export async function copyBundle(bundle: string, target: string): Promise<void> {
  const names = (await readManifest(bundle)).files.map(({ path }) => basename(path));
  await mkdir(target, { recursive: true });
  for (const name of [...names, 'manifest.json'])
    await writeFile(join(target, name), await readFile(join(bundle, name)));
}

export const versionOf = ({ files, calibration }: Pick<Manifest, 'files' | 'calibration'>): string =>
  hash('sha256', JSON.stringify([files, calibration])).slice(0, 12);

export async function writeManifest(
  bundle: string,
  paths: string[],
  facts: Pick<Manifest, 'calibration' | 'training' | 'validation'>,
): Promise<Manifest> {
  const files = await Promise.all(
    paths.toSorted().map(async (path) => {
      const content = await readFile(join(bundle, path));
      return { path, bytes: content.length, sha256: hash('sha256', content) };
    }),
  );
  const manifest = { format: BUNDLE_FORMAT, version: versionOf({ files, ...facts }), ...facts, files };
  await writeFile(join(bundle, 'manifest.json'), `${JSON.stringify(manifest, null, 2)}\n`);
  return manifest;
}
