/** The insides of a text's outermost quotations, in code points. Quotes may nest, and an apostrophe is no quote. */
export function quotationsIn(text: string): { start: number; end: number }[] {
  const characters = [...text];
  const found: { start: number; end: number }[] = [];
  let [depth, start] = [0, 0];
  characters.forEach((character, at) => {
    if (!/["“”'‘’]/.test(character)) return;
    const [before = ' ', after = ' '] = [characters[at - 1], characters[at + 1]];
    if (/[\s(:]/.test(before) && /\S/.test(after)) {
      if (depth++ === 0) start = at + 1;
    } else if (/[\s?.,;!)"”'’]/.test(after)) {
      // A closing double quote that nothing opened shows that the last quotation had not ended.
      if (depth === 0 && found.length > 0 && /["”]/.test(character)) found.at(-1)!.end = at;
      if (depth > 0 && --depth === 0) found.push({ start, end: at });
    }
  });
  // Some question sets put the whole question in quotes.
  return found.flatMap((quotation) => {
    if (quotation.start > 1) return quotation;
    const inner = quotationsIn(` ${characters.slice(1, quotation.end).join('')}`);
    return quotation.end >= characters.length - 2 ? inner : quotation;
  });
}
