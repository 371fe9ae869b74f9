/** The searches that the editor opens, and what each choice does. */
import { termLabel } from '../../../core/answer/labels.ts';
import { slotKind } from '../../../core/query/template.ts';
import { entity, type Term } from '../../../core/query/tree.ts';
import { withSpan, withValue } from '../../../core/review/rows/draft.ts';
import { inComparedCase, readLiteral } from '../../../core/review/rows/values.ts';
import { nameKey, wordsOf } from '../../../core/text/words.ts';
import { entries, search } from '../lookups.ts';
import type { Editor } from './editor.svelte.ts';

export interface Option {
  label: string;
  description?: string | null;
  id?: string;
  tone?: string;
  choose(): void;
}

export interface Prompt {
  title: string;
  placeholder: string;
  text?: string;
  options(text: string): Promise<Option[]>;
}

const LITERAL_NAMES = { number: 'a number', date: 'a date', string: 'a text' } as const;
const LITERAL_HINTS = {
  number: 'A number, such as 2.5 million',
  date: 'A date, such as 10 October 2006',
  string: 'A text',
};

export const VALUE_HINT = 'A name, an id, a Wikidata link, a number or a date';

export const literalOptions = (
  text: string,
  kinds: (keyof typeof LITERAL_NAMES)[],
  choose: (value: Term) => void,
): Option[] =>
  kinds.flatMap((kind) => {
    const value = readLiteral(kind, text);
    return value
      ? { label: termLabel(value, entries), description: LITERAL_NAMES[kind], choose: () => choose(value) }
      : [];
  });

export async function valueOptions(text: string, choose: (value: Term) => void): Promise<Option[]> {
  const items = await search('item', text);
  return [
    ...literalOptions(text, ['number', 'date'], choose),
    ...items.map((item) => ({ ...item, choose: () => choose(entity(item.id)) })),
    // Where a name is not found, a hasty Enter must not turn it into a text.
    ...literalOptions(/^["“](.+)["”]$/.exec(text.trim())?.[1] ?? '', ['string'], choose),
  ];
}

export function askProperty(editor: Editor, title: string, choose: (id: string) => void) {
  editor.prompt = {
    title,
    placeholder: 'A property, such as “place of birth” or P19',
    options: async (text) =>
      (await search('property', text)).map((found) => ({ ...found, choose: () => choose(found.id) })),
  };
}

export function askSlotValue(editor: Editor, name: string) {
  const { text, label } = editor.slots.find(({ slot }) => slot === name)!;
  const kind = slotKind(name);
  const choose = (value: Term) => {
    const cased = value.kind === 'literal' ? inComparedCase(value, name, editor.draft.template) : value;
    editor.change(withValue(editor.draft, name, cased));
  };
  editor.prompt = {
    title: text ? `What is “${text}”?` : 'Choose a value',
    placeholder: kind === 'entity' ? VALUE_HINT : LITERAL_HINTS[kind],
    text: text ?? (kind === 'entity' ? (label ?? '') : ''),
    options: async (typed) =>
      kind === 'entity' ? valueOptions(typed, choose) : literalOptions(typed, [kind], choose),
  };
}

/** Gives the selected words to a slot. Its value follows them: read at once if it can be, or else searched for. */
export function markSelection(editor: Editor, name: string) {
  const words = editor.wordsAt(editor.selected);
  const marked = withSpan(editor.draft, name, editor.selected);
  const kind = slotKind(name);
  const literal = kind !== 'entity' && readLiteral(kind, words);
  if (literal) return editor.change(withValue(marked, name, inComparedCase(literal, name, marked.template)));
  editor.change(marked);
  const { label } = editor.slots.find(({ slot }) => slot === name)!;
  if (!label || nameKey(wordsOf(label)) !== nameKey(wordsOf(words))) askSlotValue(editor, name);
}
