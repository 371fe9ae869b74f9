/** What a model can write. One that continues from a bundle keeps that bundle's entries in their places. */
import type { Case } from '../../core/dataset/case.ts';
import { countAssociations } from '../../core/model/associations.ts';
import type { Associations } from '../../core/model/associations.ts';
import type { Vocabulary, Writable } from '../../core/model/bundle.ts';
import { frequent } from '../../core/model/lesson.ts';
import type { Lesson } from '../../core/model/lesson.ts';
import { withPhrases } from '../../core/model/phrases.ts';
import { CONTROL_FRAGMENTS } from '../../core/model/shape.ts';
import { thingsIn } from '../../core/model/traits.ts';
import { printQuery } from '../../core/query/print.ts';
import { entitiesOf } from '../../core/query/template.ts';
import type { Lexicon } from '../../functions/lexicon/lexicon.ts';

const MIN_FRAGMENT_USES = 3;
const MIN_PHRASE_USES = 60;

const union = (...lists: string[][]): string[] => [...new Set(lists.flat())];

export const constantsIn = ({ fragments }: Vocabulary): string[] =>
  fragments.flatMap((fragment) => fragment.match(/(?<=wd:)[QP]\d+/g) ?? []);

const fragmentsOf = (lessons: Lesson[], minUses: number, withJoined = false): string[] =>
  frequent(
    lessons.flatMap(({ fragments }) => [...new Set(withPhrases(fragments, () => withJoined))]),
    minUses,
  );

function propertiesOf(lessons: Lesson[], named: string[]): string[] {
  const used = lessons.flatMap(({ properties }) => properties);
  return union(named, used).sort((a, b) => +a.slice(1) - +b.slice(1));
}

export interface Curriculum {
  train: Lesson[];
  valid: Lesson[];
  reviewed: Lesson[];
  /** The properties that the lexicon names. */
  named: string[];
}

/** When continuing, one reviewed case is enough to add a fragment, and no phrases are added. */
export const vocabularyFor = (
  { train, valid, reviewed, named }: Curriculum,
  base?: Vocabulary,
): Writable => ({
  fragments: union(
    base?.fragments ?? CONTROL_FRAGMENTS,
    fragmentsOf(train, MIN_FRAGMENT_USES),
    base ? fragmentsOf(reviewed, 1) : fragmentsOf(train, MIN_PHRASE_USES, true),
  ),
  properties: union(base?.properties ?? [], propertiesOf([...train, ...valid], named)),
});

/** Each query counts once, however many wordings it has. */
export async function associationsIn(cases: Case[], lexicon: Lexicon): Promise<Associations> {
  const queries = [...new Map(cases.map(({ queries: [query] }) => [printQuery(query), query])).values()];
  const entries = await lexicon.entries([...new Set(queries.flatMap(entitiesOf))]);
  return countAssociations(queries.flatMap((query) => thingsIn(query, entries)));
}
