/** Makes a lesson over with other names, or as it might be typed, so that a model cannot learn it by heart. */
import { pick } from '../dataset/random.ts';
import type { Random } from '../dataset/random.ts';
import { codePointLength, mentionOf, overlaps, spanAt } from '../text/tokens.ts';
import type { Span } from '../text/tokens.ts';
import { wordsOf } from '../text/words.ts';
import { readQuestion } from './input.ts';
import type { Lesson } from './lesson.ts';
import { rewordingsIn } from './rewordings.ts';

const CHANCES = {
  entity: 0.7,
  property: 0.3,
  alias: 0.25,
  synonym: 0.25,
  reworded: 0.5,
  typo: 0.2,
  terse: 0.15,
};
/** A reworded variant replaces each word this many times as often as people did. */
const REWORDING_BOOST = 4;
const FILLERS = /^(the|an?|is|are|was|were|did|does|do|what)$/i;

export interface PropertyNames {
  /** Label first. */
  names: string[];
  datatype: string | null;
}

type Edit = Span & { text: string };

/** The lesson with each stretch replaced, and its slots' spans moved along. */
function edited(lesson: Lesson, edits: Edit[]): Lesson | undefined {
  const { text, tokens } = lesson.question;
  const letters = [...text];
  const growth = (edit: Edit): number =>
    codePointLength(edit.text) - (tokens[edit.last]!.end - tokens[edit.first]!.start);
  const shiftBefore = (token: number): number =>
    edits.reduce((sum, edit) => sum + (edit.last < token ? growth(edit) : 0), 0);
  for (const { first, last, text: words } of edits.toSorted((a, b) => b.first - a.first))
    letters.splice(tokens[first]!.start, tokens[last]!.end - tokens[first]!.start, ...words);
  const question = readQuestion(letters.join(''));
  const slots = lesson.slots.map(({ span, ...slot }) => ({
    ...slot,
    span:
      span &&
      spanAt(
        question.tokens,
        tokens[span.first]!.start + shiftBefore(span.first),
        tokens[span.last]!.end + shiftBefore(span.last + 1),
      ),
  }));
  const keepsSpans = slots.every(({ span }, at) => span || !lesson.slots[at]!.span);
  return keepsSpans && question.tokens.length > 0 ? { ...lesson, question, slots } : undefined;
}

function withTypo(word: string, random: Random): string {
  const at = 1 + Math.floor(random() * (word.length - 2));
  const [here, next] = [word[at]!, word[at + 1]!];
  const slip = pick([next, here + here + next, next + here, pick([...'aeiou'], random)! + next], random)!;
  return word.slice(0, at) + slip + word.slice(at + 2);
}

/** The property beside a slot and the slot's side of it. Entities of one role can stand in for each other. */
function roleOf({ fragments, properties }: Lesson, slot: string): string | undefined {
  const text = fragments.join(' ');
  const [before, after] = [`P_(\\d+)\\S* ${slot}`, `${slot} \\S*?P_(\\d+)`].map(
    (near) => text.match(near)?.[1],
  );
  const hole = before ?? after;
  return hole && `${before ? 'value of' : 'has'} ${properties[Number(hole) - 1]}`;
}

/** `lessons` lend their entities to each other. The result is missing when nothing could be changed. */
export function variantMaker(
  lessons: Lesson[],
  properties: Map<string, PropertyNames>,
  random: Random,
): (lesson: Lesson) => Lesson | undefined {
  const named = lessons.flatMap((lesson) =>
    lesson.slots.flatMap(({ name, span, entity }) => {
      const role = span && entity && roleOf(lesson, name);
      return role
        ? { role, entity, text: mentionOf(lesson.question.text, lesson.question.tokens, span).text }
        : [];
    }),
  );
  const standIns = Map.groupBy(named, ({ role }) => role);
  const byDatatype = Map.groupBy(properties.keys(), (id) => properties.get(id)!.datatype);
  const rewordings = rewordingsIn(lessons);
  const happens = (change: keyof typeof CHANCES): boolean => random() < CHANCES[change];

  return (lesson) => {
    const { tokens, words } = lesson.question;
    const edits: Edit[] = [];
    const isFree = (span: Span): boolean =>
      ![...edits, ...lesson.slots.flatMap((slot) => slot.span ?? [])].some((taken) => overlaps(taken, span));
    const isInName = (word: Span): boolean =>
      !edits.some((edit) => overlaps(edit, word)) &&
      lesson.slots.some(({ span, entity }) => span && entity && overlaps(span, word));

    const slots = lesson.slots.map((slot) => {
      const role = slot.span && slot.entity && happens('entity') && roleOf(lesson, slot.name);
      const other = role && pick(standIns.get(role) ?? [], random);
      if (!other || lesson.slots.some(({ entity }) => entity === other.entity)) return slot;
      edits.push({ ...slot.span!, text: other.text });
      return { ...slot, entity: other.entity };
    });

    const swapped = lesson.properties.map((id) => {
      const own = properties.get(id);
      if (!own) return id;
      const label = wordsOf(own.names[0]!);
      const first = words.findIndex((_, at) => label.every((word, step) => words[at + step] === word));
      const span = { first, last: first + label.length - 1 };
      if (first < 0 || label.length === 0 || !isFree(span)) return id;
      const other = pick(byDatatype.get(own.datatype)!, random)!;
      if (happens('property') && !lesson.properties.includes(other)) {
        const { names } = properties.get(other)!;
        edits.push({ ...span, text: happens('alias') ? pick(names, random)! : names[0]! });
        return other;
      }
      if (happens('synonym')) edits.push({ ...span, text: pick(own.names, random)! });
      return id;
    });

    const each = tokens.map(({ text }, at) => ({ first: at, last: at, text }));
    for (const word of happens('reworded') ? each : []) {
      const { others = [], share = 0 } = rewordings.get(word.text.toLowerCase()) ?? {};
      const isOpen = isFree(word) || (/^[a-z]/.test(word.text) && isInName(word));
      if (random() < REWORDING_BOOST * share && isOpen) edits.push({ ...word, text: pick(others, random)! });
    }
    if (happens('terse'))
      edits.push(
        ...each
          .filter((word) => FILLERS.test(word.text) && isFree(word))
          .map((word) => ({ ...word, text: '' })),
      );
    const long = each.filter(
      (word) => /^[a-z]{5,}$/i.test(word.text) && !edits.some((edit) => overlaps(edit, word)),
    );
    const slipped = happens('typo') && pick(long, random);
    if (slipped) edits.push({ ...slipped, text: withTypo(slipped.text, random) });

    return edits.length > 0 ? edited({ ...lesson, slots, properties: swapped }, edits) : undefined;
  };
}
