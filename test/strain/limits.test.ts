/** What lies past a limit of docs/limits.md is refused, with the limit's name. */
import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { fileAt, readText } from '../../cli/dataset/files.ts';
import { readDump } from '../../cli/graph/read-dump.ts';
import { parseQuery } from '../../core/query/parse.ts';
import { printQuery } from '../../core/query/print.ts';
import { readUpload } from '../../core/review/upload.ts';
import { parseJson } from '../../core/text/json.ts';
import { entity } from '../graph/fixtures.ts';
import { scratchFolder } from '../support/product.ts';

const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
const upload = (name, text) => readUpload({ name, bytes: Buffer.from(text) });

test.each([
  ['brackets', `ASK { FILTER ${'('.repeat(5000)} 1 ${')'.repeat(5000)} }`, 'deeper than 40'],
  ['a chain of operators', `ASK { FILTER(1${'+1'.repeat(9000)}) }`, 'deeper than 40'],
  ['brackets that comments seem to close', `ASK { FILTER ${'((( #)))\n'.repeat(1000)} 1`, 'deeper than 40'],
  ['a list that is long when written out', `ASK { ?a a (${'1 '.repeat(2000)}) }`, 'over 20000'],
  ['a LIMIT that is no number', `SELECT * { ?a a ?b } LIMIT ${'9'.repeat(400)}`, 'too large'],
])('a query with %s', (_, sparql, cause) => expect(() => parseQuery(sparql)).toThrow(cause));

test('brackets in texts and IRIs are no nesting, and an escape is no part of a name', () => {
  const open = '('.repeat(50);
  const printed = printQuery(parseQuery(`ASK { <x:${open}> wd:a\\-b """"\n${open}""" # ${open}\n }`));
  expect(printed).toContain('/entity/a-b>');
});

test('JSON nests 64 levels deep, wherever it comes from', async () => {
  expect(parseJson(`{"\\"${'['.repeat(99)}": ${nested(63)}}`)).toBeTypeOf('object');
  expect(() => parseJson(nested(65))).toThrow('deeper than 64');
  expect(() => upload('a.json', `{"questions": [], "train": ${nested(9000)}}`)).toThrow('deeper than 64');
  const lines = [Buffer.from(`{"id": "Q1", "sitelinks": {"a": ${nested(9000)}}}`)];
  await expect(Array.fromAsync(readDump(ReadableStream.from(lines)))).rejects.toThrow('deeper than 64');
});

test.each([`${' '.repeat(99)}\n`, ' ', `${JSON.stringify(entity('Q1', 'a'))}\n`])(
  'a gzip bomb of %j is refused near its start',
  async (filling) => {
    const member = gzipSync(Buffer.alloc(2 ** 22, filling).subarray(0, 2 ** 22 - (2 ** 22 % filling.length)));
    let sent = 0;
    async function* bomb() {
      for (; sent < 10_000; sent++) yield member;
    }
    await expect(Array.fromAsync(readDump(bomb()))).rejects.toThrow('over 250 times its size');
    expect(sent).toBeLessThan(100);
  },
);

test('a question file is not unpacked, and has a limit of bytes and of rows', async () => {
  const file = join(scratchFolder(), 'huge.json');
  writeFileSync(file, '');
  truncateSync(file, 3 * 2 ** 30);
  for (const read of [fileAt, readText]) await expect(read(file)).rejects.toThrow('over 400 MiB');
  expect(() => upload('a.json.gz', gzipSync('[]'))).toThrow('unpack it');
  expect(() => upload('a.txt', '\n'.repeat(2_000_001))).toThrow('over 2,000,000 rows');
});
