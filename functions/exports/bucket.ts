/** Each run has a folder of its own in R2, so no run can change another's files. */
import type { ListedFile } from '../../core/export/api.ts';

export const fileKey = (folder: string, path: string): string => `${folder}/files/${path}`;
export const pagesPrefix = (folder: string): string => `${folder}/pages/`;

export const hex = (digest: ArrayBuffer): string => new Uint8Array(digest).toHex();

export async function putText(bucket: R2Bucket, folder: string, path: string, text: string) {
  const content = new TextEncoder().encode(text);
  const sha256 = hex(await crypto.subtle.digest('SHA-256', content));
  await bucket.put(fileKey(folder, path), content, { sha256 });
  return { path, bytes: content.length, sha256 } satisfies ListedFile;
}

export async function deleteAll(bucket: R2Bucket, prefix: string): Promise<void> {
  for (let isCut = true; isCut;) {
    const { objects, truncated } = await bucket.list({ prefix });
    if (objects.length > 0) await bucket.delete(objects.map(({ key }) => key));
    isCut = truncated;
  }
}
