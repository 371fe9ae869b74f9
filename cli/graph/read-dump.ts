/** Streams the entities of a dump, holding one line at a time. */
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { DumpEntity } from '../../core/dump/entity.ts';
import { parseEntities } from '../../core/dump/parse.ts';
import { faultAt, MAX_OBJECT_SIZE, ObjectSplitter, type FoundObject } from '../../core/dump/splitter.ts';
import { InputError } from '../../core/errors.ts';

type Bytes = AsyncIterable<Buffer>;

const GZIP_MAGIC = '\x1f\x8b';
const BZIP2_MAGIC = 'BZh';
const BZIP2_ADVICE = 'The dump is compressed with bzip2. Pipe it in: bzcat FILE | quiddity graph import -';
const NEWLINE = 0x0a;
/** Dumps unpack to 10 or 30 times their size, and a gzip bomb to about 1,000. */
const MAX_EXPANSION = 250;
const ALWAYS_UNPACKED = 2 ** 16;

async function* gunzipped(source: Bytes): Bytes {
  const gunzip = createGunzip();
  let size = 0;
  // The callback has nothing to do: an error also reaches whoever reads the last stream.
  for await (const chunk of pipeline(source, gunzip, () => {})) {
    if ((size += chunk.length) > ALWAYS_UNPACKED + MAX_EXPANSION * gunzip.bytesWritten)
      throw new InputError(`The gzip data unpacks to over ${MAX_EXPANSION} times its size, as no dump does.`);
    yield chunk;
  }
}

async function* decompressed(source: Bytes): Bytes {
  const chunks = source[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  while (head.length < BZIP2_MAGIC.length) {
    const { value, done } = await chunks.next();
    if (done) break;
    head = Buffer.concat([head, value]);
  }
  const magic = head.toString('latin1', 0, BZIP2_MAGIC.length);
  async function* whole(): Bytes {
    try {
      if (magic === BZIP2_MAGIC) throw new InputError(BZIP2_ADVICE);
      yield head;
      yield* { [Symbol.asyncIterator]: () => chunks };
    } finally {
      // Standard input, left open after an error, would keep the process waiting.
      await chunks.return?.();
    }
  }
  yield* magic.startsWith(GZIP_MAGIC) ? gunzipped(whole()) : whole();
}

/** Unlike node:readline, this stops at a line that would fill the memory. */
async function* linesOf(source: Bytes): AsyncIterable<Buffer> {
  let parts: Buffer[] = [];
  let size = 0;
  for await (const chunk of source) {
    let start = 0;
    for (let end; (end = chunk.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
      yield Buffer.concat([...parts, chunk.subarray(start, end)]);
      [parts, size] = [[], 0];
    }
    parts.push(chunk.subarray(start));
    size += chunk.length - start;
    if (size > MAX_OBJECT_SIZE) throw Object.assign(new RangeError(), { code: 'LINE_TOO_LONG' });
  }
  if (size > 0) yield Buffer.concat(parts);
}

function entitiesIn({ json, line }: FoundObject): DumpEntity[] {
  try {
    return parseEntities(json);
  } catch (error) {
    throw error instanceof InputError ? faultAt(line, error.message) : error;
  }
}

function explain(error: NodeJS.ErrnoException, line: number): Error {
  if (error.syscall) return new InputError(`Cannot read the dump: ${error.message}`);
  if (error.code?.startsWith('Z_')) {
    return faultAt(line, `the gzip data is cut short or damaged (${error.message}).`);
  }
  if (error.code === 'ERR_ENCODING_INVALID_ENCODED_DATA') {
    return faultAt(line, 'this is not UTF-8 text. A dump is JSON in UTF-8, plain or compressed with gzip.');
  }
  if (error.code === 'LINE_TOO_LONG') {
    return faultAt(
      line,
      `longer than ${MAX_OBJECT_SIZE / 2 ** 20} MiB. Put each entity on a line of its own.`,
    );
  }
  return error;
}

export async function* readDump(source: Bytes): AsyncIterable<DumpEntity> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  const splitter = new ObjectSplitter();
  let line = 1;
  try {
    for await (const bytes of linesOf(decompressed(source))) {
      yield* splitter.push(decoder.decode(bytes)).flatMap(entitiesIn);
      line++;
    }
  } catch (error) {
    throw explain(error as NodeJS.ErrnoException, line);
  }
  splitter.end();
}

/** The bytes of a file, or of standard input for "-". Nothing is opened before the first read. */
export async function* bytesOf(file: string): Bytes {
  yield* file === '-' ? process.stdin : createReadStream(file);
}
