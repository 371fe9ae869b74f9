export const LINE_HEIGHT = 18;
export const FONTS = { name: '600 14px system-ui, sans-serif', note: '13px system-ui, sans-serif' };

export interface TextBlock {
  lines: { text: string; role: keyof typeof FONTS }[];
  width: number;
  height: number;
}

const ruler = document.createElement('canvas').getContext('2d')!;

function widthOf(text: string, font: string): number {
  ruler.font = font;
  return Math.ceil(ruler.measureText(text).width);
}

/** SVG does not wrap text. Breaks between words, and inside one only if it is too long for any line. */
function wrap(text: string, font: string, maxWidth: number): string[] {
  const fits = (line: string) => widthOf(line.trimEnd(), font) <= maxWidth;
  const pieces = text.split(/(?<=[ -])/).flatMap((word) => (fits(word) ? [word] : [...word]));
  const lines: string[] = [];
  for (const piece of pieces) {
    const last = lines.at(-1);
    if (last !== undefined && fits(last + piece)) lines[lines.length - 1] = last + piece;
    else lines.push(piece);
  }
  return lines.map((line) => line.trim());
}

export function setText(names: string[], notes: string[], maxWidth: number): TextBlock {
  const linesOf = (texts: string[], role: keyof typeof FONTS) =>
    texts.flatMap((text) => wrap(text, FONTS[role], maxWidth)).map((text) => ({ text, role }));
  const lines = [...linesOf(names, 'name'), ...linesOf(notes, 'note')];
  return {
    lines,
    width: Math.max(...lines.map(({ text, role }) => widthOf(text, FONTS[role]))),
    height: lines.length * LINE_HEIGHT,
  };
}
