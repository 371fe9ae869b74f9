/** An outside tagger's BIO tags as spans of the question. */
import { InputError } from '../errors.ts';
import { tokenize } from '../text/tokens.ts';
import { fold } from '../text/words.ts';

export interface SlotSpan {
  slot: string;
  start: number;
  end: number;
}

// A letter at a time, so that offsets can be kept. The last letter of a Greek word has a lower case of its own.
const foldLetter = (letter: string): string => fold(letter).replace('ς', 'σ');

/** Each word's offsets in code points. Taggers normalize, so words are sought in order and what they skip is passed over. */
function locateWords(question: string, words: string[]): { start: number; end: number }[] {
  const letters = [...question].map(foldLetter);
  const owners = letters.flatMap((folded, at) => Array<number>(folded.length).fill(at));
  const text = letters.join('');
  let from = 0;
  return words.map((word) => {
    const sought = [...word].map(foldLetter).join('');
    const at = text.indexOf(sought, from);
    if (at < 0) throw new InputError(`the token "${word}" is not in the question, or is out of order`);
    from = at + sought.length;
    return { start: owners[at] ?? letters.length, end: (owners[from - 1] ?? -1) + 1 };
  });
}

/** As in CoNLL's scorer, an I that continues nothing begins a span. Spans grow to the edges of our own tokens. */
export function spansOfTags(question: string, words: string[], tags: string[]): SlotSpan[] {
  const places = locateWords(question, words);
  const spans: SlotSpan[] = [];
  tags.forEach((tag, at) => {
    if (tag === 'O') return;
    const name = tag.slice(2);
    if (tag[0] === 'I' && tags[at - 1]?.slice(2) === name) spans.at(-1)!.end = places[at]!.end;
    else spans.push({ slot: `<${name}>`, ...places[at]! });
  });
  const tokens = tokenize(question);
  return spans.flatMap(({ slot, start, end }) => {
    const covered = tokens.filter((token) => token.start < end && start < token.end);
    return covered.length > 0 ? { slot, start: covered[0]!.start, end: covered.at(-1)!.end } : [];
  });
}
