import { hash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openSource } from '../../cli/train/source.ts';
import { scratchFolder } from '../support/product.ts';

const FILES = { 'normalized/train.json': 'träin', 'normalized/valid.json': 'valid', 'README.md': 'card' };
const MANIFEST = JSON.stringify({
  files: Object.entries(FILES).map(([path, text]) => ({ path, sha256: hash('sha256', text) })),
});

function folderOf(files) {
  const folder = scratchFolder();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

async function serve(files) {
  const server = createServer(({ url }, response) => {
    response.writeHead(url in files ? 200 : 404, { 'content-location': url.replace('latest', 'v1') });
    response.end(files[url]);
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

const trainOf = async (from) => (await openSource(from))('train');

test('a folder needs no manifest, and with one may leave out what training does not read', async () => {
  expect(await trainOf(folderOf(FILES))).toBe('träin');
  const folder = folderOf({ ...FILES, 'manifest.json': MANIFEST });
  rmSync(join(folder, 'README.md'));
  expect(await trainOf(folder)).toBe('träin');
});

test.each([
  [{ 'normalized/train.json': 'train' }, /train.json .* does not match its checksum/],
  [{ 'README.md': 'edited' }, /README.md .* does not match its checksum/],
  [{ 'manifest.json': '{"files": []}' }, /does not list normalized\/train.json/],
  [{ 'manifest.json': '<html>' }, /not that of a dataset export/],
  [{ 'manifest.json': MANIFEST.replace('README.md', '../README.md') }, /not that of a dataset export/],
])('a folder with %j is refused', async (changes, message) => {
  await expect(trainOf(folderOf({ ...FILES, 'manifest.json': MANIFEST, ...changes }))).rejects.toThrow(
    message,
  );
});

test('a download keeps to one version while `latest` moves, and is verified', async () => {
  const url = await serve({
    '/latest/manifest.json': MANIFEST,
    '/latest/normalized/train.json': 'newer',
    '/v1/normalized/train.json': 'träin',
    '/v1/normalized/valid.json': 'val',
  });
  for (const ending of ['', '/', '/manifest.json'])
    expect(await trainOf(`${url}/latest${ending}`)).toBe('träin');
  await expect((await openSource(`${url}/latest`))('valid')).rejects.toThrow(/does not match its checksum/);
  await expect(openSource(`${url}/v2`)).rejects.toThrow(/Cannot download .*404/);
});
