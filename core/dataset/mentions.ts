import { demonymsOf } from '../lexicon/demonyms.ts';
import { deriveTemplate } from '../query/template.ts';
import { entityIdOf } from '../query/tree.ts';
import type { Query } from '../query/tree.ts';
import { mentionOf, spanAt, tokenize } from '../text/tokens.ts';
import type { Span } from '../text/tokens.ts';
import { alignSlots } from './align.ts';
import type { NamesOf, RawCase, SlotMention } from './case.ts';

/** Each slot's words: those that the file marks or, failing that, those found by the file's and the lexicon's names. */
export function findMentions(
  question: string,
  query: Query,
  namesOf: NamesOf,
  file: Pick<RawCase, 'names' | 'mentions' | 'isExported'> = {},
): (SlotMention & { exact: boolean })[] {
  const { values } = deriveTemplate(query);
  const tokens = tokenize(question);
  const given = new Map<string, Span>();
  for (const { slot, label, start, end } of file.mentions ?? []) {
    const span = spanAt(tokens, start, end);
    if (span && values.has(slot) && mentionOf(question, tokens, span).text === label) given.set(slot, span);
  }
  const slotNames = (slot: string): string[] => {
    const id = entityIdOf(values.get(slot)!)!;
    const fromFile = (file.names ?? []).filter(([key]) => key === slot || key === id).map(([, name]) => name);
    return given.has(slot) ? [] : [...fromFile, ...namesOf(id), ...demonymsOf(namesOf(id))];
  };
  const isLeftBlank = (slot: string): boolean =>
    file.mentions?.some((each) => file.isExported && each.slot === slot && each.start === null) ?? false;
  const sought = new Map([...values].filter(([slot]) => !isLeftBlank(slot)));
  const aligned = alignSlots(question, sought, slotNames, given);
  return [...values.keys()].map((slot) => {
    const span = aligned.get(slot);
    const { text = null, start = null, end = null } = span ? mentionOf(question, tokens, span) : {};
    return { slot, label: text, start, end, exact: span?.exact ?? false };
  });
}
