/** Turns cases and a lexicon into the files that the trainer reads. */
import { join } from 'node:path';
import type { Vocabulary } from '../../core/model/bundle.ts';
import { exampleOf, findConstants, lessonOf, linkedMentions } from '../../core/model/example.ts';
import type { Lesson } from '../../core/model/example.ts';
import { MAX_PIECES } from '../../core/model/input.ts';
import type { WordPieces } from '../../core/model/input.ts';
import {
  DESCRIPTION_PIECES,
  descriptionPieces,
  LINK_FEATURES,
  MAX_CANDIDATES,
} from '../../core/model/link-features.ts';
import type { NameMatch } from '../../core/model/link-features.ts';
import { MAX_OVERLAPS, OVERLAP_FEATURES, overlapFinder } from '../../core/model/property-overlap.ts';
import { MAX_FRAGMENTS } from '../../core/model/shape.ts';
import { findCandidates } from '../../functions/lexicon/candidates.ts';
import type { Lexicon } from '../../functions/lexicon/lexicon.ts';
import { writeWhole } from '../dataset/files.ts';
import { withProgress } from '../progress.ts';
import type { TrainingData } from './data.ts';
import { constantsIn, extended, vocabularyFor } from './vocabulary.ts';

const HIDE_ENTITIES_ONE_IN = 5;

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

/** The lexicon as if it lacked the lesson's entities, so that the ranker learns to refuse look-alikes. */
function withoutEntitiesOf({ slots }: Lesson, lexicon: Lexicon): Lexicon {
  const isKept = ({ id }: NameMatch): boolean => !slots.some(({ entity }) => entity === id);
  return {
    ...lexicon,
    search: async (searches) => (await lexicon.search(searches)).map((found) => found.filter(isKept)),
  };
}

export async function writeExamples(
  work: string,
  data: TrainingData,
  lexicon: Lexicon,
  pieces: WordPieces,
  base?: Vocabulary,
): Promise<void> {
  const { namesOf } = data;
  const constants = findConstants(data.train, namesOf).union(new Set(base && constantsIn(base)));
  const lessons = {
    train: data.train.map((item) => lessonOf(item, constants, namesOf)),
    valid: data.valid.map((item) => lessonOf(item, constants, namesOf)),
  };
  const propertyNames = await lexicon.propertyNames();
  const reviewed = new Set(lessons.train.filter((_, at) => data.train[at]!.isReviewed));
  const own = vocabularyFor(lessons.train, lessons.valid, [...propertyNames.keys()]);
  const { fragments, properties } = base ? extended(base, own, [...reviewed]) : own;
  const indexOf = (items: string[]): Map<string, number> => new Map(items.map((item, at) => [item, at]));
  const overlapsOf = overlapFinder(propertyNames);
  const known = {
    pieces,
    namesOf,
    overlapsOf,
    fragments: indexOf(fragments),
    properties: indexOf(properties),
  };

  for (const [split, splitLessons] of Object.entries(lessons)) {
    const lines: string[] = [];
    for (const lesson of withProgress(`Preparing ${split}`, splitLessons)) {
      const example = exampleOf(lesson, known);
      if (lesson.question.tokens.length === 0 || example.pieces.length > MAX_PIECES) continue;
      // Only the ranker learns from links, and a bundle that is continued keeps its own.
      const links = base ? [] : await linksOf(lesson, lexicon, pieces);
      if (!base && split === 'train' && lines.length % HIDE_ENTITIES_ONE_IN === 0) {
        links.push(...(await linksOf(lesson, withoutEntitiesOf(lesson, lexicon), pieces)));
      }
      lines.push(roundedJson({ ...example, links, reviewed: reviewed.has(lesson) }));
    }
    await writeWhole(join(work, `${split}.jsonl`), lines.join('\n'));
  }

  const entries = await lexicon.entries(properties);
  const propertyTexts = properties.map((id) => {
    const names = propertyNames.get(id) ?? [];
    return [
      names[0] ?? '',
      [names.slice(0, 8).join(', '), entries.get(id)?.description].filter(Boolean).join(': '),
    ];
  });
  const sizes = {
    fragments: fragments.length,
    max_fragments: MAX_FRAGMENTS,
    max_pieces: MAX_PIECES,
    max_overlaps: MAX_OVERLAPS,
    overlap_features: OVERLAP_FEATURES,
    max_candidates: MAX_CANDIDATES,
    link_features: LINK_FEATURES,
    description_pieces: DESCRIPTION_PIECES,
  };
  await writeWhole(join(work, 'property-texts.json'), JSON.stringify(propertyTexts));
  await writeWhole(join(work, 'vocabulary.json'), JSON.stringify({ fragments, properties }));
  await writeWhole(join(work, 'sizes.json'), JSON.stringify(sizes));
}
