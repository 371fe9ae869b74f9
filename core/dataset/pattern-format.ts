/** Reads question patterns. data/patterns/README.md describes the format. */
import { InputError } from '../errors.ts';

export interface Draw {
  slot: string;
  /** Each time, one of these is picked to supply the value. */
  sources: string[];
}

export interface Pattern {
  query: string;
  count: number;
  draws: Draw[];
  /** The wordings that each line stands for: one, or all those of a frame. */
  wordings: string[][];
}

/** A term of a query, with the ways a question says it, such as a singular and a plural. */
export interface Value {
  term: string;
  forms: string[];
}

export interface PatternBook {
  patterns: Pattern[];
  pools: Map<string, string[]>;
  lists: Map<string, Value[]>;
  /** Chat that may surround any question, with `%` for the question. */
  asides: string[];
}

interface Block {
  keyword: string;
  name: string;
  rest: string;
  lines: string[];
}

function readBlocks(text: string): Block[] {
  const blocks: Block[] = [];
  for (const line of text.split('\n').map((each) => each.trim())) {
    if (line === '' || line.startsWith('#')) continue;
    const header = /^(shape|frame|pool|list|ask) ([^:]+):(.*)$/.exec(line);
    const open = blocks.at(-1);
    if (header) blocks.push({ keyword: header[1]!, name: header[2]!, rest: header[3]!.trim(), lines: [] });
    else if (open && open.keyword !== 'shape' && open.keyword !== 'pool') open.lines.push(line);
    else throw new InputError(`This line belongs to no frame, list or pattern: ${line}`);
  }
  return blocks;
}

export function lookUp<T>(definitions: ReadonlyMap<string, T>, kind: string, name: string): T {
  const found = definitions.get(name);
  if (found === undefined) throw new InputError(`There is no ${kind} called "${name}".`);
  return found;
}

/** A term may have parts, separated by semicolons. `$m` is the first and `$m2` the second, and `$n+1` is the next number. */
export const withTerms = (text: string, filling: ReadonlyMap<string, Value>): string =>
  text.replace(/\$([a-z])(?:(\d)|(\+1))?/g, (_, slot: string, part = '1', next?: string) => {
    const term = lookUp(filling, 'earlier slot', slot).term.split(';')[Number(part) - 1]!;
    return next ? String(Number(term) + 1) : term.replace(/^Q\d+$/, 'wd:$&');
  });

function readValue(line: string): Value {
  const [term, ...words] = line.split(' ');
  return { term: /^Q\d+$/.test(term!) ? `wd:${term}` : term!, forms: words.join(' ').split(' / ') };
}

function readWordings(line: string, frames: Map<string, string[]>): string[] {
  const framed = /^@(\S+) (.+)$/.exec(line);
  if (!framed) return [line];
  return lookUp(frames, 'frame', framed[1]!).map((frame) => frame.replaceAll('%', () => `(${framed[2]})`));
}

function readPattern(block: Block, shapes: Map<string, string>, frames: Map<string, string[]>): Pattern {
  const fault = (problem: string) => new InputError(`"ask ${block.name}" ${problem}.`);
  const [count, shape = '', ...parts] = block.name.split(' ');
  if (!/^\d+$/.test(count!)) throw fault('must start with a number of questions');
  if (block.lines.length === 0) throw fault('has no wordings');

  const query = lookUp(shapes, 'shape', shape).replace(/%(\d)/g, (hole, position: string) => {
    const part = parts[Number(position) - 1];
    if (part === undefined) throw fault(`gives nothing for ${hole}`);
    return /^Q\d+$/.test(part) ? `wd:${part}` : part.replace(/(?<=[/|])P/g, 'wdt:P');
  });
  const draws = (block.rest.match(/\S+/g) ?? []).map((draw) => {
    if (!/^[a-z]=./.test(draw)) throw fault(`has "${draw}" in place of a draw such as x=country`);
    return { slot: draw[0]!, sources: draw.slice(2).split('|') };
  });
  const wordings = block.lines.map((line) => readWordings(line, frames));

  const slots = (text: string) => [...new Set(text.match(/\$[a-z]/g))].sort();
  const undrawn = slots(query).find((slot) => !draws.some((draw) => `$${draw.slot}` === slot));
  if (undrawn) throw fault(`draws nothing for ${undrawn}`);
  const unfit = wordings.flat().find((wording) => slots(wording).join() !== slots(query).join());
  if (unfit) throw fault(`has a wording whose slots are not those of its query: ${unfit}`);
  return { query, count: Number(count), draws, wordings };
}

/** Definitions hold across all the files, in any order. */
export function readPatterns(files: string[]): PatternBook {
  const blocks = files.flatMap(readBlocks);
  const defined = <T>(keyword: string, read: (block: Block) => T) =>
    new Map(blocks.filter((block) => block.keyword === keyword).map((block) => [block.name, read(block)]));
  const shapes = defined('shape', (block) => block.rest);
  const frames = defined('frame', (block) => block.lines);
  return {
    patterns: blocks
      .filter((block) => block.keyword === 'ask')
      .map((block) => readPattern(block, shapes, frames)),
    pools: defined('pool', (block) => block.rest.split(' ')),
    lists: defined('list', (block) => block.lines.map(readValue)),
    asides: frames.get('aside') ?? [],
  };
}
