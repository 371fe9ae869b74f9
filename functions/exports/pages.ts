/** Each page is one object in R2; a file is then streamed from its part of every page. */
import type { ListedFile } from '../../core/export/api.ts';
import { FINGERPRINT_BYTES } from '../../core/export/changes.ts';
import type { IdRange } from '../../core/export/changes.ts';
import { FINGERPRINTS, PAGED_FILES } from '../../core/export/page.ts';
import { fileKey, hex, pagesPrefix } from './bucket.ts';

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

async function readRange(bucket: R2Bucket, key: string, offset: number, length: number) {
  const object = await bucket.get(key, { range: { offset, length } });
  if (!object) throw new Error(`${key} is missing from the bucket.`);
  return object;
}

export async function readFingerprints(
  bucket: R2Bucket,
  version: { folder: string; lastCase: number } | null,
  { after, last }: IdRange,
): Promise<string> {
  if (!version || version.lastCase <= after) return '';
  const length = (Math.min(last, version.lastCase) - after) * FINGERPRINT_BYTES;
  const key = fileKey(version.folder, FINGERPRINTS);
  return (await readRange(bucket, key, after * FINGERPRINT_BYTES, length)).text();
}

/** Gives the size of each part. */
export async function putPage(bucket: R2Bucket, folder: string, page: number, parts: Blob[]) {
  await bucket.put(pagesPrefix(folder) + page, new Blob(parts));
  return parts.map(({ size }) => size);
}

/**
 * Writes file number `file` of PAGED_FILES, given the sizes of each page's parts. Its length is known, so it is
 * one streamed upload, which R2 takes up to 5 GB and stores whole or not at all.
 */
export async function joinFile(
  bucket: R2Bucket,
  folder: string,
  file: number,
  pages: number[][],
): Promise<ListedFile> {
  const { path, head = '', separator = '', tail = '' } = PAGED_FILES[file]!;
  const ranges = pages
    .map((sizes, page) => ({ page, offset: sum(sizes.slice(0, file)), length: sizes[file]! }))
    .filter(({ length }) => length > 0);
  if (ranges[0]) {
    ranges[0].offset += separator.length;
    ranges[0].length -= separator.length;
  }
  const bytes = head.length + sum(ranges.map(({ length }) => length)) + tail.length;
  const [upload, digest] = [new FixedLengthStream(bytes), new crypto.DigestStream('SHA-256')];
  const writers = [upload.writable.getWriter(), digest.getWriter()];

  async function write(chunk: Uint8Array): Promise<void> {
    if (chunk.length > 0) await Promise.all(writers.map((writer) => writer.write(chunk)));
  }
  async function writeAll(): Promise<void> {
    await write(new TextEncoder().encode(head));
    for (const { page, offset, length } of ranges)
      await write(await (await readRange(bucket, pagesPrefix(folder) + page, offset, length)).bytes());
    await write(new TextEncoder().encode(tail));
    await Promise.all(writers.map((writer) => writer.close()));
  }
  const written = writeAll().catch(async (error: unknown) => {
    await writers[0]!.abort(error);
    throw error;
  });
  await Promise.all([written, bucket.put(fileKey(folder, path), upload.readable)]);
  return { path, bytes, sha256: hex(await digest.digest) };
}
