/** HTTP's Range header, for one range of bytes. RFC 9110 lets a server ignore any other, and send the whole. */
export interface ByteRange {
  offset: number;
  length: number;
}

export function rangeOf(header: string | undefined, size: number): ByteRange | 'unsatisfiable' | undefined {
  const [, first, last] = /^bytes=(\d*)-(\d*)$/i.exec(header ?? '') ?? [];
  if ((!first && !last) || (first && last && +last < +first)) return undefined;
  const offset = first ? +first : Math.max(0, size - +last!);
  const end = first && last ? Math.min(size, +last + 1) : size;
  return offset < end ? { offset, length: end - offset } : 'unsatisfiable';
}
