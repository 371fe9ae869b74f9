import type { FilledSlot } from '../core/reply.ts';

const TONES = ['blue', 'green', 'violet', 'ochre'];

export interface Passage {
  text: string;
  slot?: string;
}

export function toneOf(name: string | undefined, slots: { slot: string }[]): string | undefined {
  const index = slots.findIndex(({ slot }) => slot === name);
  return index < 0 ? undefined : TONES[index % TONES.length];
}

/** Cuts the question at its slots. Where two share words, the first keeps them. */
export function splitAtSlots(question: string, slots: FilledSlot[]): Passage[] {
  const codePoints = [...question];
  const spans = slots
    .flatMap(({ slot, start, end }) => (start === null || end === null ? [] : [{ slot, start, end }]))
    .sort((a, b) => a.start - b.start);

  const passages: Passage[] = [];
  let position = 0;
  const takeUntil = (end: number, slot?: string) => {
    if (end <= position) return;
    passages.push({ text: codePoints.slice(position, end).join(''), slot });
    position = end;
  };
  for (const { slot, start, end } of spans) {
    takeUntil(start);
    takeUntil(end, slot);
  }
  takeUntil(codePoints.length);
  return passages;
}
