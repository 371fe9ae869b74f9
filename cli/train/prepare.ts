/** Turns cases and a lexicon into the files that the trainer reads. */
import { join } from 'node:path';
import type { Vocabulary } from '../../core/model/bundle.ts';
import { exampleOf } from '../../core/model/example.ts';
import type { Example } from '../../core/model/example.ts';
import { findConstants, lessonOf, linkedMentions, refusalOf } from '../../core/model/lesson.ts';
import type { Lesson } from '../../core/model/lesson.ts';
import { variantMaker } from '../../core/model/variants.ts';
import { seededRandom } from '../../core/dataset/random.ts';
import { MAX_PIECES } from '../../core/model/input.ts';
import type { WordPieces } from '../../core/model/input.ts';
import {
  DESCRIPTION_PIECES,
  descriptionPieces,
  LINK_FEATURES,
  MAX_CANDIDATES,
} from '../../core/model/link-features.ts';

import { HINTS, MAX_OVERLAPS, OVERLAP_FEATURES, overlapFinder } from '../../core/model/property-overlap.ts';
import { MAX_FRAGMENTS } from '../../core/model/shape.ts';
import { findCandidates } from '../../functions/lexicon/candidates.ts';
import type { Lexicon } from '../../functions/lexicon/lexicon.ts';
import { writeWhole } from '../dataset/files.ts';
import { withProgress } from '../progress.ts';
import { UNANSWERABLE } from './data.ts';
import type { TrainingData } from './data.ts';
import { associationsIn, constantsIn, vocabularyFor } from './vocabulary.ts';

const HIDE_ENTITIES_ONE_IN = 5;
/** A template with fewer cases than this is the kind that gets learned by heart, and gets more variants. */
const RARE_TEMPLATE = 12;
const VARIANTS = { rare: 4, common: 1 };

const templateOf = ({ source, fragments, properties }: Lesson): string =>
  [source, ...fragments, ...properties].join(' ');
const isReadable = ({ pieces }: Example): boolean => pieces.length > 2 && pieces.length <= MAX_PIECES;

const roundedJson = (value: unknown): string =>
  JSON.stringify(value, (_, item) => (typeof item === 'number' ? Math.round(item * 1000) / 1000 : item));

async function linksOf(lesson: Lesson, lexicon: Lexicon, pieces: WordPieces): Promise<object[]> {
  const mentions = linkedMentions(lesson);
  const candidates = await findCandidates(
    lexicon,
    mentions.map(({ text }) => text),
  );
  return mentions.map(({ span, entity }, at) => ({
    ...span,
    features: candidates[at]!.map(({ features }) => features),
    descriptions: candidates[at]!.map((candidate) => descriptionPieces(candidate, pieces)),
    gold: candidates[at]!.findIndex(({ id }) => id === entity),
  }));
}

/** The lexicon as if it lacked these entities, so that a model learns to refuse look-alikes. */
const lexiconWithout = (lexicon: Lexicon, ids: (string | undefined)[]): Lexicon => ({
  ...lexicon,
  search: async (searches) =>
    (await lexicon.search(searches)).map((found) => found.filter(({ id }) => !ids.includes(id))),
});

export async function writeExamples(
  work: string,
  data: TrainingData,
  lexicon: Lexicon,
  pieces: WordPieces,
  { base, seed }: { base?: Vocabulary; seed: number },
): Promise<void> {
  const propertyNames = await lexicon.propertyNames();
  const names = { namesOf: data.namesOf, overlapsOf: overlapFinder(propertyNames) };
  const constants = findConstants(data.train, data.namesOf).union(new Set(base && constantsIn(base)));
  const lessonsOf = (split: 'train' | 'valid'): Lesson[] => [
    ...data[split].map((item) => lessonOf(item, constants, names)),
    ...data.unanswerable[split].map((text) => refusalOf(text, UNANSWERABLE)),
  ];
  const lessons = { train: lessonsOf('train'), valid: lessonsOf('valid') };
  const reviewed = new Set(lessons.train.filter((_, at) => data.train[at]?.isReviewed));
  const { fragments, properties } = vocabularyFor(
    { ...lessons, reviewed: [...reviewed], named: [...propertyNames.keys()] },
    base,
  );
  const indexOf = (items: string[]): Map<string, number> => new Map(items.map((item, at) => [item, at]));
  const known = { ...names, pieces, fragments: indexOf(fragments), properties: indexOf(properties) };

  const entries = await lexicon.entries(properties);
  const datatypeOf = (id: string): string | null => entries.get(id)?.datatype ?? null;
  const vary = variantMaker(
    lessons.train,
    new Map([...propertyNames].map(([id, own]) => [id, { names: own, datatype: datatypeOf(id) }])),
    seededRandom(seed),
  );
  const byTemplate = Map.groupBy(lessons.train, templateOf);
  const variantsOf = (lesson: Lesson): Example[] =>
    Array.from({
      length: VARIANTS[byTemplate.get(templateOf(lesson))!.length < RARE_TEMPLATE ? 'rare' : 'common'],
    })
      .flatMap(() => vary(lesson) ?? [])
      .map((variant) => exampleOf(variant, known))
      .filter(isReadable);

  for (const [split, splitLessons] of Object.entries(lessons)) {
    const lines: string[] = [];
    // A bundle that is continued keeps its ranker, and has only minutes to learn the cases as they are.
    const isNew = !base && split === 'train';
    for (const lesson of withProgress(`Preparing ${split}`, splitLessons)) {
      const example = exampleOf(lesson, known);
      if (!isReadable(example)) continue;
      const links = base ? [] : await linksOf(lesson, lexicon, pieces);
      if (isNew && lines.length % HIDE_ENTITIES_ONE_IN === 0) {
        links.push(
          ...(await linksOf(
            lesson,
            lexiconWithout(
              lexicon,
              lesson.slots.map(({ entity }) => entity),
            ),
            pieces,
          )),
        );
      }
      const variants = isNew ? variantsOf(lesson).map(roundedJson) : [];
      lines.push(`${roundedJson({ ...example, links, variants, reviewed: reviewed.has(lesson) })}\n`);
    }
    await writeWhole(join(work, `${split}.jsonl`), lines);
  }

  const associations = base?.associations ?? (await associationsIn(data.train, lexicon));
  const propertyTexts = properties.map((id) => {
    const own = propertyNames.get(id) ?? [];
    const gloss = [own.slice(0, 8).join(', '), entries.get(id)?.description].filter(Boolean).join(': ');
    return [own[0] ?? '', gloss, datatypeOf(id) ?? ''];
  });
  const sizes = {
    fragments: fragments.length,
    max_fragments: MAX_FRAGMENTS,
    max_pieces: MAX_PIECES,
    max_overlaps: MAX_OVERLAPS,
    overlap_features: OVERLAP_FEATURES,
    hints: HINTS,
    max_candidates: MAX_CANDIDATES,
    link_features: LINK_FEATURES,
    description_pieces: DESCRIPTION_PIECES,
  };
  await writeWhole(join(work, 'property-texts.json'), JSON.stringify(propertyTexts));
  await writeWhole(join(work, 'vocabulary.json'), JSON.stringify({ fragments, properties, associations }));
  await writeWhole(join(work, 'sizes.json'), JSON.stringify(sizes));
}
