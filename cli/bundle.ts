import { hash } from 'node:crypto';
import { cp, mkdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { InputError } from '../core/errors.ts';
import { BUNDLE_FORMAT } from '../core/model/bundle.ts';
import type { Manifest } from '../core/model/bundle.ts';
import { readText } from './dataset/files.ts';

export async function readManifest(bundle: string): Promise<Manifest> {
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

/** Copies a bundle, and refuses one that is not as its manifest says. */
export async function copyBundle(bundle: string, target: string): Promise<void> {
  await mkdir(target, { recursive: true });
  for (const { path, sha256 } of (await readManifest(bundle)).files) {
    const name = basename(path);
    const content = await readFile(join(bundle, name));
    if (hash('sha256', content) !== sha256)
      throw new InputError(`${join(bundle, name)} does not match its checksum.`);
    await writeFile(join(target, name), content);
  }
  await cp(join(bundle, 'manifest.json'), join(target, 'manifest.json'));
}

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
  const version = hash('sha256', JSON.stringify([files, facts.calibration])).slice(0, 12);
  const manifest = { format: BUNDLE_FORMAT, version, ...facts, files };
  await writeFile(join(bundle, 'manifest.json'), `${JSON.stringify(manifest, null, 2)}\n`);
  return manifest;
}
