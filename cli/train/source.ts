/** Where cases come from: a normalized folder, or an export's folder or URL, whose checksums are verified. */
import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { join } from 'node:path';
import { Option } from 'commander';
import { z } from 'zod';
import type { Split } from '../../core/dataset/case.ts';
import { MAX_FILE_MIB } from '../../core/dataset/read.ts';
import { InputError } from '../../core/errors.ts';
import { readText } from '../dataset/files.ts';

const MANIFEST = 'manifest.json';
const MAX_MANIFEST_BYTES = 2 ** 20;
const DOWNLOAD_MINUTES = 15;

const Manifest = z.object({
  files: z.array(z.object({ path: z.string().regex(/^\w[\w.-]*(\/\w[\w.-]*)*$/), sha256: z.string() })),
});
type Listed = z.infer<typeof Manifest>['files'][number];

/** Gives the text of a file, by its path in the export. */
export type Files = (path: string) => Promise<string>;

/** Gives the text of a split's normalized file. */
export type Source = (split: Split) => Promise<string>;

export const fromOption = (): Option =>
  new Option(
    '--from <dir-or-url>',
    'an export, as a folder or as https://SITE/api/datasets/latest, or a folder of `dataset normalize`',
  ).makeOptionMandatory();

function listedFiles(text: string, from: string): Listed[] {
  try {
    return Manifest.parse(JSON.parse(text)).files;
  } catch (cause) {
    throw new InputError(`The ${MANIFEST} of ${from} is not that of a dataset export.`, { cause });
  }
}

function listing(files: Listed[], wanted: string, from: string): Listed {
  const file = files.find(({ path }) => path === wanted);
  if (!file) throw new InputError(`The ${MANIFEST} of ${from} does not list ${wanted}.`);
  return file;
}

async function verify({ path, sha256 }: Listed, chunks: AsyncIterable<Buffer> | Buffer[], from: string) {
  const hash = createHash('sha256');
  for await (const chunk of chunks) hash.update(chunk);
  if (hash.digest('hex') !== sha256)
    throw new InputError(`${path} of ${from} does not match its checksum. Fetch the export again.`);
}

async function download(url: URL, maxBytes: number): Promise<{ bytes: Buffer; url: URL }> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_MINUTES * 60_000) });
    if (!response.ok) throw new Error(`the reply was ${response.status} ${response.statusText}`);
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      if ((size += chunk.length) > maxBytes) throw new Error(`it is over ${maxBytes / 2 ** 20} MiB`);
      chunks.push(chunk);
    }
    // `latest` names the version that it stands for, so the files are that version's even if it moves on.
    const location = new URL(response.headers.get('content-location') ?? '', response.url);
    return { bytes: Buffer.concat(chunks), url: new URL(location.pathname, response.url) };
  } catch (error) {
    const { message } = ((error as Error).cause ?? error) as Error;
    throw new InputError(`Cannot download ${url}: ${message}.`, { cause: error });
  }
}

async function openUrl(from: string): Promise<Files> {
  const address = URL.parse(from);
  if (!address) throw new InputError(`${from} is not a valid URL.`);
  address.pathname = address.pathname.replace(/(\/manifest\.json|\/)?$/, `/${MANIFEST}`);
  const manifest = await download(address, MAX_MANIFEST_BYTES);
  const files = listedFiles(manifest.bytes.toString(), from);
  return async (path) => {
    const file = listing(files, path, from);
    const { bytes } = await download(new URL(file.path, manifest.url), MAX_FILE_MIB * 2 ** 20);
    await verify(file, [bytes], from);
    return bytes.toString();
  };
}

async function openFolder(folder: string): Promise<Files> {
  const read: Files = (path) => readText(join(folder, path));
  if (!existsSync(join(folder, MANIFEST))) return read;
  const files = listedFiles(await readText(join(folder, MANIFEST)), folder);
  // A copy may leave out the formats that training does not read.
  for (const file of files.filter(({ path }) => existsSync(join(folder, path))))
    await verify(file, createReadStream(join(folder, file.path)), folder);
  return (path) => (listing(files, path, folder), read(path));
}

export const openFiles = (from: string): Promise<Files> =>
  /^https?:\/\//i.test(from) ? openUrl(from) : openFolder(from);

export async function openSource(from: string): Promise<Source> {
  const read = await openFiles(from);
  return (split) => read(`normalized/${split}.json`);
}
