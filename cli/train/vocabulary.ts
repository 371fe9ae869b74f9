/** What a model can write. One that continues from a bundle keeps that bundle's entries in their places. */
import type { Vocabulary } from '../../core/model/bundle.ts';
import { fragmentVocabulary } from '../../core/model/example.ts';
import type { Lesson } from '../../core/model/example.ts';

const union = (...lists: string[][]): string[] => [...new Set(lists.flat())];

export const constantsIn = ({ fragments }: Vocabulary): string[] =>
  fragments.flatMap((fragment) => fragment.match(/(?<=wd:)[QP]\d+/g) ?? []);

export function vocabularyFor(train: Lesson[], valid: Lesson[], named: string[]): Vocabulary {
  const used = [...train, ...valid].flatMap(({ shape }) => shape.properties);
  return {
    fragments: fragmentVocabulary(train),
    properties: union(named, used).sort((a, b) => +a.slice(1) - +b.slice(1)),
  };
}

/** One reviewed case is enough to add a fragment. */
export const extended = (base: Vocabulary, own: Vocabulary, reviewed: Lesson[]): Vocabulary => ({
  fragments: union(base.fragments, own.fragments, fragmentVocabulary(reviewed, 1)),
  properties: union(base.properties, own.properties),
});
