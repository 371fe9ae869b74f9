/** The review tool's states and slots, as they are shown. */
import { termLabel, type Entries } from '../../core/answer/labels.ts';
import { plainValue } from '../../core/query/template.ts';
import type { FilledSlot } from '../../core/reply.ts';
import type { Annotation } from '../../core/review/annotation.ts';
import type { CaseState, RejectReason, Shape, Verdict } from '../../core/review/api.ts';

export const STATES: Record<CaseState, { name: string; tone: string }> = {
  predicted: { name: 'Predicted', tone: 'ochre' },
  imported: { name: 'Imported', tone: 'violet' },
  reviewing: { name: 'Annotated', tone: 'blue' },
  disputed: { name: 'Disputed', tone: 'rust' },
  accepted: { name: 'Accepted', tone: 'green' },
  rejected: { name: 'Rejected', tone: 'grey' },
};

export const SHAPE_NAMES: Record<Shape, string> = {
  fact: 'One fact',
  chain: 'Several facts',
  qualifier: 'Qualifier',
  filter: 'Filter',
  count: 'Count',
  ranking: 'Ranking',
  'yes-no': 'Yes or no',
  other: 'Other',
};

export const REASONS: Record<RejectReason, string> = {
  'not-a-question': 'It is not a question',
  ambiguous: 'It could mean several things',
  'not-in-wikidata': 'Wikidata cannot answer it',
  personal: 'It is private or offensive',
  other: 'Another reason',
};

export const VERDICTS: Record<Verdict['verdict'], string> = {
  accept: 'Annotated',
  reject: 'Rejected',
  skip: 'Skipped',
};

export const timeOf = (at: number): string =>
  new Date(at).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' });

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

export const filledSlots = ({ question, slots }: Annotation, entries: Entries): FilledSlot[] =>
  slots.map(({ slot, start, end, value }) => ({
    slot,
    start,
    end,
    text: start === null || end === null ? null : [...question].slice(start, end).join(''),
    value: value && plainValue(value),
    label: value && termLabel(value, entries),
    description: (value?.kind === 'iri' && entries.get(plainValue(value))?.description) || undefined,
  }));

/** A placeholder means little to a reviewer, so the words that it marks are given where there are any. */
export const withSlotsInWords = (sentence: string, slots: FilledSlot[]): string =>
  sentence.replace(/<\w+>/g, (name) => {
    const found = slots.find(({ slot }) => slot === name);
    return found?.text ? `“${found.text}”` : found ? name.slice(1, -1) : name;
  });
