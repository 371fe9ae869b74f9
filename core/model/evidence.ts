/** What the reranker is told of a whole reading: above all, how much of the question it explains. */
import { printTerm } from '../query/print.ts';
import { triplesOf } from '../query/rewrite.ts';
import { slotKind } from '../query/template.ts';
import type { Query } from '../query/tree.ts';
import { isContentWord } from '../text/words.ts';
import type { Filling } from './fill.ts';
import type { Question } from './input.ts';
import type { Overlap } from './property-overlap.ts';
import type { Features } from './confidence.ts';
import { isMembership } from './spelling.ts';

export interface Proposal {
  template: Query;
  shapeScore: number;
  /** Each hole's property, with its log-probability. */
  properties: { id: string; score: number }[];
  filling: Filling;
}

const sum = <Item>(items: Item[], value: (item: Item) => number | boolean | undefined): number =>
  items.reduce((total, item) => total + Number(value(item) ?? 0), 0);

function wordFeatures(
  { properties, filling }: Proposal,
  { tokens, words }: Question,
  overlaps: Overlap[],
): Features {
  const spans = [...filling.choices.values()].flatMap(({ span }) => span ?? []);
  const isInSlot = (at: number): boolean => spans.some(({ first, last }) => at >= first && at <= last);
  const own = overlaps.filter(({ property }) => properties.some(({ id }) => id === property));
  const named = own.flatMap((overlap) => overlap.tokens).filter((at) => !isInSlot(at));
  const isLeft = (at: number): boolean => isContentWord(words[at]!) && !isInSlot(at) && !named.includes(at);
  const left = [...tokens.keys()].filter(isLeft);
  const whole = overlaps.filter(({ features: [, isWhole] }) => isWhole);
  const longestLeft = (names: Overlap[]): number =>
    Math.max(0, ...names.map((name) => (name.tokens.every(isLeft) ? name.tokens.length : 0)));
  const free = own.filter((overlap) => !overlap.tokens.some(isInSlot));
  return {
    wordsLeft: left.length / 2,
    noWordsLeft: Number(left.length === 0),
    capitalsLeft: sum(left, (at) => at > 0 && /^\p{Lu}/u.test(tokens[at]!.text)),
    numbersLeft: sum(left, (at) => /\d/.test(words[at]!)),
    propertyNameLeft: longestLeft(whole),
    propertyLabelLeft: longestLeft(
      whole.filter(({ features: [, , isPhrase, isLabel] }) => isPhrase && isLabel),
    ),
    wordsInProperties: new Set(named).size / 2,
    wordsUsedTwice: named.length - new Set(named).size,
    propertiesInSlots: own.length - free.length,
    propertiesUnnamed: properties.length - own.length,
    propertiesWhole: sum(free, ({ features }) => features[1]),
    propertiesVerbatim: sum(free, ({ features }) => features[2]! * features[3]!),
    propertyWordsMissing: sum(own, ({ features }) => features[5]),
  };
}

function slotFeatures({ template, filling }: Proposal): Features {
  const classes = triplesOf(template)
    .filter(isMembership)
    .map(({ object }) => printTerm(object));
  const slots = [...filling.choices].map(([slot, choice]) => ({
    ...choice,
    slot,
    isClass: classes.includes(slot),
  }));
  const linked = slots.flatMap(({ candidate, ...slot }) => (candidate ? { ...slot, candidate } : []));
  const isCapitalised = ({ candidate }: (typeof linked)[number]): boolean => /^\p{Lu}/u.test(candidate.label);
  const ofKind = (kind: string) => linked.filter(({ candidate }) => candidate.kind === kind);
  const linkScore = sum(linked, ({ candidate }) => candidate.score);
  return {
    linkScore,
    spanScore: filling.score - linkScore,
    entities: linked.length,
    literals: sum(slots, ({ slot }) => slotKind(slot) !== 'entity'),

    slotsUnspoken: sum(slots, ({ span }) => !span),
    typos: ofKind('typo').length,
    partNames: ofKind('part').length,
    looseNames: ofKind('loose').length,
    aliases: sum(linked, ({ candidate }) => candidate.name !== candidate.label),
    demonyms: sum(linked, ({ candidate }) => candidate.isDemonym),
    wordsInExactNames: sum(ofKind('exact'), ({ span }) => span!.last - span!.first) / 2,
    classes: sum(slots, ({ isClass }) => isClass),
    classesImplied: classes.length - sum(slots, ({ isClass }) => isClass),
    classesCapitalised: sum(linked, (slot) => slot.isClass && isCapitalised(slot)),
    subjectsLowerCase: sum(linked, (slot) => slot.slot.startsWith('<sbj') && !isCapitalised(slot)),
    objectsLowerCase: sum(
      linked,
      (slot) => slot.slot.startsWith('<obj') && !slot.isClass && !isCapitalised(slot),
    ),
  };
}

export function evidenceFor(proposal: Proposal, question: Question, overlaps: Overlap[]): Features {
  const { template, shapeScore, properties } = proposal;
  return {
    shapeScore,
    propertyScore: sum(properties, ({ score }) => score),
    weakestProperty: Math.min(0, ...properties.map(({ score }) => score)),
    properties: properties.length,
    triples: triplesOf(template).length,
    yesOrNo: Number(template.form === 'ask'),
    counts: sum(template.columns, ({ expression }) => expression !== undefined),
    ranks: template.orderBy.length,
    twoColumns: Number(template.columns.length > 1),
    ...wordFeatures(proposal, question, overlaps),
    ...slotFeatures(proposal),
  };
}
