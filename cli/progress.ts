export interface Progress {
  /** Cheap enough to call for every item: most messages are dropped. */
  update(message: string): void;
  /** Clears the line, before a result or an error is printed. */
  done(): void;
}

/** Progress on standard error: one line that rewrites itself on a terminal, and an occasional line in a log. */
export function progress(stream: NodeJS.WriteStream = process.stderr): Progress {
  const interval = stream.isTTY ? 100 : 5000;
  const clearLine = '\r\x1b[K';
  let shownAt = performance.now();
  return {
    update(message) {
      if (performance.now() - shownAt < interval) return;
      shownAt = performance.now();
      stream.write(stream.isTTY ? clearLine + message : `${message}\n`);
    },
    done() {
      if (stream.isTTY) stream.write(clearLine);
    },
  };
}

export const formatCount = (count: number): string => count.toLocaleString('en');

/** "3 train, 1 test". */
export const formatCounts = (counts: Record<string, number>): string =>
  Object.entries(counts)
    .map(([name, count]) => `${formatCount(count)} ${name}`)
    .join(', ');

/** Text from a file or a dump must not be able to drive the terminal. */
export const printable = (text: string): string => text.replace(/(?!\n)\p{Cc}/gu, '�');

/** Shows how far a loop over `items` has come. */
export function* withProgress<Item>(task: string, items: Item[]): Generator<Item> {
  const line = progress();
  for (const [at, item] of items.entries()) {
    line.update(`${task}: ${formatCount(at)} of ${formatCount(items.length)}`);
    yield item;
  }
  line.done();
}

/** The first `textColumns` are text, and the others are figures. */
export function table(headings: string[], rows: string[][], textColumns = 1): string {
  const lines = [headings, ...rows];
  const widths = headings.map((_, at) => Math.max(...lines.map((cells) => cells[at]?.length ?? 0)));
  const padded = (cell: string, at: number): string =>
    at < textColumns ? cell.padEnd(widths[at]!) : cell.padStart(widths[at]!);
  return lines.map((cells) => cells.map(padded).join('  ')).join('\n');
}
