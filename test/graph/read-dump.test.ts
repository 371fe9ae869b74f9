import { PassThrough, Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { bytesOf, readDump } from '../../cli/graph/read-dump.ts';
import { InputError } from '../../core/errors.ts';
import { dumpOf, entity, QUICK } from './fixtures.ts';

const entities = [entity('Q1', 'Vicuña {"a\\'), entity('Q2', '東京 ],')];
const dump = dumpOf(...entities);
const [first, second] = entities.map((each) => JSON.stringify(each));
const reply = { entities: { Q1: entities[0], Q2: entities[1] } };

const read = (...chunks: (string | Buffer)[]) =>
  Array.fromAsync(readDump(Readable.from(chunks.map((chunk) => Buffer.from(chunk)))));

describe('reading a dump', () => {
  it.each([
    ['the official format', dump],
    ['gzip', gzipSync(dump)],
    ['one entity a line', `${first}\n${second}`],
    ['lines picked with grep', `${first},\n${second},\n`],
    ['a BOM, CRLF and blank lines', `\ufeff${dump.replaceAll('\n', '\r\n\r\n')}`],
    ['a list on one line', JSON.stringify(entities)],
    ['a pretty-printed list', JSON.stringify(entities, null, 2)],
    ['the output of jq', entities.map((each) => JSON.stringify(each, null, 2)).join('\n')],
    ['Special:EntityData', JSON.stringify(reply)],
    ['Special:EntityData, pretty-printed', JSON.stringify(reply, null, '\t')],
    ['[] for an empty map', dump.replaceAll('"claims":{}', '"claims":[]')],
    ['lexemes among the items', dumpOf({ type: 'lexeme', id: 'L7' }, ...entities)],
  ])('accepts %s', async (_, input) => {
    expect(await read(input)).toEqual(entities);
  });

  it.each([
    ['a missing "]"', `[\n${first},\n${second},\n`, /^Line 3: the dump is cut short/],
    ['a cut inside a string', `[\n${first},\n{"id":"Q`, /^Line 3: a string is cut short/],
    ['a cut inside an entity', `${first}\n{"id":"Q2",\n${second}\n`, /^Line 2: the entity .* is cut short/],
    ['bad JSON', `[\n${first},\n{id: 2}\n]`, /^Line 3: .* not valid JSON/],
    ['other JSON', `${first}\n{"name":"Ada"}`, /^Line 2: not a Wikidata entity \(id: /],
    ['an id that is none', '{"id":"Q1> <x"}', /^Line 1: not a Wikidata entity \(id: /],
    ['a web page', '<!DOCTYPE html>', /^Line 1: expected a Wikidata entity .*DOCTYPE/],
    ['truncated gzip', gzipSync(dump).subarray(0, -12), /^Line \d: the gzip data is cut short/],
    ['bzip2', 'BZh91AY&SY', /bzcat FILE \| quiddity graph import -/],
    ['Latin-1', Buffer.from(`[\n${first}\n]`, 'latin1'), /^Line 2: this is not UTF-8/],
    ['an endless line', Buffer.alloc(65 * 2 ** 20, ' '), /^Line 1: longer than 64 MiB/],
  ])('refuses %s', async (_, input, message) => {
    const error = await read(input).catch((error) => error);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });

  it('names a file that it cannot open', async () => {
    await expect(Array.fromAsync(readDump(bytesOf('absent.json')))).rejects.toThrow(
      /Cannot read .*absent.json/,
    );
  });

  it('closes its input after an error', async () => {
    const input = new PassThrough();
    input.write('not a dump\n');
    await expect(Array.fromAsync(readDump(input))).rejects.toBeInstanceOf(InputError);
    expect(input.destroyed).toBe(true);
  });

  it('reads any label, however the bytes arrive', async () => {
    const inputs = [fc.string({ unit: 'binary' }), fc.boolean(), fc.boolean(), fc.nat(150)] as const;
    const property = fc.asyncProperty(...inputs, async (label, pretty, compressed, cut) => {
      const written = [entity('Q1', label)];
      const text = JSON.stringify(written, null, pretty ? 1 : 0);
      const bytes = compressed ? gzipSync(text) : Buffer.from(text);
      expect(await read(bytes.subarray(0, cut), bytes.subarray(cut))).toEqual(written);
    });
    await fc.assert(property, QUICK);
  });

  it('notices a cut at any byte', async () => {
    const bytes = Buffer.from(dump.trim());
    for (let cut = 1; cut < bytes.length; cut++) {
      await expect(read(bytes.subarray(0, cut))).rejects.toBeInstanceOf(InputError);
    }
  });
});
