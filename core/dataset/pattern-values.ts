/** Draws the values of a pattern's slots from a graph, a list or a range. */
import { lookUp, withTerms, type Draw, type PatternBook, type Value } from './pattern-format.ts';
import { valuesOf, type PatternGraph } from './pattern-graph.ts';
import { createNamer } from './pattern-naming.ts';
import { drawAmount, drawInteger } from './pattern-numbers.ts';
import { pick, type Random } from './random.ts';

/** Only this many of a pool's best-known items are drawn. */
const POOL_SIZE = 4000;

export type Filling = Map<string, Value>;

export function createDrawer(book: PatternBook, graph: PatternGraph, random: Random) {
  const nameOf = createNamer(graph, random);
  const fame = new Map([...graph.names.keys()].map((id, rank) => [id, rank]));
  const pools = new Map<string, string[]>();

  function members(source: string): string[] {
    if (source.includes('&')) {
      return [
        ...source
          .split('&')
          .map((part) => new Set(members(part)))
          .reduce((a, b) => a.intersection(b)),
      ];
    }
    if (/^Q\d+$/.test(source)) return members(`P31=${source}`);
    const rule = /^(?:(of|has)-)?(P\d+)(?:=(Q\d+))?$/.exec(source);
    if (!rule) return lookUp(book.pools, 'pool or list', source).flatMap(members);
    const [, side, property, value] = rule;
    const facts = [...(graph.facts.get(property!) ?? [])];
    if (side === 'of') return facts.flatMap(([, values]) => values);
    return facts.filter(([, values]) => !value || values.includes(value)).map(([subject]) => subject);
  }

  const isLiteral = (value: string) => value.startsWith('"');
  // Brackets and the like mark a title that stands in for a label.
  const isAskable = (value: string) =>
    isLiteral(value) ? !value.includes('\\') : /^[^()[\]|/"?]{2,50}$/.test(graph.names.get(value)?.[0] ?? '');

  function fromPool(source: string): string | undefined {
    if (!pools.has(source)) {
      const askable = [...new Set(members(source))].filter(isAskable);
      pools.set(source, askable.sort((a, b) => (fame.get(a) ?? 0) - (fame.get(b) ?? 0)).slice(0, POOL_SIZE));
    }
    const pool = pools.get(source)!;
    // The power favours the well known, and still reaches the rest.
    return pool[Math.floor(random() ** 2.5 * pool.length)];
  }

  function fromGraph(source: string, filling: Filling): Value | undefined {
    const step = /^([a-z])\.(P\d+)$/.exec(source);
    const subject = step && lookUp(filling, 'earlier slot', step[1]!).term.replace('wd:', '');
    const value = subject
      ? pick(valuesOf(graph, subject, step[2]!).filter(isAskable), random)
      : fromPool(source);
    if (value === undefined) return undefined;
    return isLiteral(value)
      ? { term: value, forms: [value.slice(1, -1)] }
      : { term: `wd:${value}`, forms: [nameOf(value)] };
  }

  function drawValue(source: string, filling: Filling): Value | undefined {
    const range = /^(-?[\d.e]+?)(\.\.|~)(-?[\d.e]+)$/.exec(source);
    if (range)
      return (range[2] === '~' ? drawAmount : drawInteger)(Number(range[1]), Number(range[3]), random);
    const list = book.lists.get(source);
    return list ? pick(list, random) : fromGraph(source, filling);
  }

  /** Fails when a source has nothing, or two slots get the same value. */
  return (draws: Draw[]): Filling | undefined => {
    const filling: Filling = new Map();
    for (const { slot, sources } of draws) {
      const named = sources.flatMap((source) => withTerms(source, filling).split('|'));
      const value = drawValue(pick(named, random)!, filling);
      if (!value || [...filling.values()].some(({ term }) => term === value.term)) return undefined;
      filling.set(slot, value);
    }
    return filling;
  };
}
