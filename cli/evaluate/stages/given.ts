/** Templates, mentions and entities that are gold or another system's, in the form that a stage would give them. */
import type { Prediction } from '../../../core/metrics/prediction.ts';
import type { Vocabulary } from '../../../core/model/bundle.ts';
import type { Link } from '../../../core/model/fill.ts';
import type { Question } from '../../../core/model/input.ts';
import { candidatesFor } from '../../../core/model/link-features.ts';
import { encodeShape, END, MAX_FRAGMENTS, parseShape, shapeOf, UNKNOWN } from '../../../core/model/shape.ts';
import { withPhrases } from '../../../core/model/phrases.ts';
import { respelled } from '../../../core/model/spelling.ts';
import { deriveTemplate, entitiesOf, fillTemplate, slotKind, slotsOf } from '../../../core/query/template.ts';
import { entity, entityIdOf } from '../../../core/query/tree.ts';
import type { Query } from '../../../core/query/tree.ts';
import { overlaps } from '../../../core/text/tokens.ts';
import type { Span } from '../../../core/text/tokens.ts';
import type { DecodedShape } from '../../../functions/pipeline/shapes.ts';
import type { TaggedShapes } from '../../../functions/pipeline/tag.ts';
import type { ScoredTemplate } from '../../../functions/pipeline/templates.ts';
import type { FillingMethod } from '../options.ts';

type Slots = NonNullable<Prediction['slots']>;

/** The log-probability of a span that was not given for its slot. */
const UNTAGGED = -10;

/** Stands in for an entity slot while a template is respelled. */
const STAND_IN = 900_000_000;

/** The shape as the decoder would have spelled it, which is what the later models know, with the template's own slots. */
function decoded(template: Query, vocabulary: string[]): Omit<DecodedShape, 'score'> {
  const names = slotsOf(template).filter((name) => slotKind(name) === 'entity');
  const filled = fillTemplate(
    template,
    new Map(names.map((name, at) => [name, entity(`Q${STAND_IN + at}`)])),
  );
  const spelled = deriveTemplate(
    respelled(filled, () => undefined),
    new Set(entitiesOf(template)),
  );
  const ownName = (name: string): string =>
    names[Number(entityIdOf(spelled.values.get(name) ?? entity(''))?.slice(1)) - STAND_IN] ?? name;
  const shape = shapeOf(
    withPhrases(encodeShape(spelled.template).fragments, (phrase) => vocabulary.includes(phrase)),
  );
  const ids = shape.fragments.map((each) => (vocabulary.includes(each) ? vocabulary.indexOf(each) : UNKNOWN));
  const parsed = parseShape(shape);
  return {
    ...shape,
    ids: [...ids, END],
    slots: shape.slots.map((gap) => ({ ...gap, name: ownName(gap.name) })),
    query: parsed
      ? fillTemplate(
          parsed,
          new Map(shape.slots.map(({ name }) => [name, { kind: 'slot', name: ownName(name) }])),
        )
      : template,
  };
}

/** Best first. One that is longer than the models can read is left out. */
export function givenTemplates(templates: Query[], { fragments }: Vocabulary): ScoredTemplate[] {
  const shapes = new Map<string, DecodedShape>();
  return templates.flatMap((template, rank) => {
    const shape = decoded(template, fragments);
    if (shape.fragments.length >= MAX_FRAGMENTS) return [];
    const key = JSON.stringify([shape.fragments, shape.slots]);
    if (!shapes.has(key)) shapes.set(key, { ...shape, score: -rank });
    return { template, shape: shapes.get(key)!, score: -rank, properties: [], overlaps: [] };
  });
}

function placed({ tokens }: Question, slots: Slots): (Span & Slots[number])[] {
  return slots.flatMap((each) => {
    const first = tokens.findIndex((token) => token.end > (each.start ?? Infinity));
    const last = tokens.findLastIndex((token) => token.start < (each.end ?? 0));
    return first >= 0 && first <= last ? { ...each, first, last } : [];
  });
}

/** For force filling, a slot may also take the words of another slot of its kind. */
export function givenMentions(
  question: Question,
  templates: ScoredTemplate[],
  slots: Slots,
  method: FillingMethod,
): TaggedShapes {
  const mentions = placed(question, slots);
  function spansFor(name: string) {
    const kind = slotKind(name);
    const usable = mentions.filter(({ slot }) =>
      method === 'force' ? slotKind(slot) === kind : slot === name,
    );
    const spans = usable.map(({ slot, first, last }) => ({
      first,
      last,
      score: slot === name ? 0 : UNTAGGED,
    }));
    // Filling reads numbers and dates from the whole question, and needs a score for wherever it finds one.
    const words = question.tokens.map((_, at) => {
      const word = { first: at, last: at };
      return { ...word, score: spans.find((span) => overlaps(span, word))?.score ?? 2 * UNTAGGED };
    });
    if (kind === 'number' || kind === 'date') spans.push(...words);
    return { spans: spans.sort((a, b) => b.score - a.score), absent: UNTAGGED };
  }
  return new Map(
    templates.map(({ shape }) => [shape, new Map(shape.slots.map(({ name }) => [name, spansFor(name)]))]),
  );
}

const entitiesIn = (question: Question, slots: Slots) =>
  placed(question, slots).filter(({ slot }) => slotKind(slot) === 'entity');

/** The spans to link. */
export const mentionsIn = (question: Question, slots: Slots): Span[] =>
  entitiesIn(question, slots).map(({ first, last }) => ({ first, last }));

/** A perfect linker: a span links to the gold entity whose words it touches, and to no other. */
export function givenEntities(question: Question, spans: Span[], slots: Slots): Link[] {
  const entities = entitiesIn(question, slots);
  return spans.map((span) => {
    const matches = entities
      .filter((each) => overlaps(each, span))
      .map(({ value }) => ({ id: value!, name: value!, label: value!, description: null, rank: 0 }));
    const candidates = matches.flatMap((match) => candidatesFor(match.name, [match]));
    return { ...span, candidates: candidates.map((each) => ({ ...each, score: 0 })), unknown: 2 * UNTAGGED };
  });
}
