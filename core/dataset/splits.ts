/** The split of a case whose row names none. */
import { hash } from '../lexicon/terms.ts';
import { looseKey } from '../query/key.ts';
import { termsOf } from '../query/rewrite.ts';
import { propertyOf } from '../query/tree.ts';
import type { Case, Split } from './case.ts';

const VALIDATION_ONE_IN = 25;

export type Unplaced = Omit<Case, 'split'> & { split?: Split };

/** Follows from a query's loose key alone, so all its wordings share a split, in every run. */
export const splitOf = (key: string): 'train' | 'valid' =>
  parseInt(hash(key), 36) % VALIDATION_ONE_IN === 0 ? 'valid' : 'train';

const propertiesOf = ({ queries }: Unplaced): string[] =>
  termsOf(queries[0]).flatMap(({ term }) => propertyOf(term)?.id ?? []);

/** A query follows a wording of it that names a split. Validation takes none with a property that train lacks. */
export function withSplits(cases: Unplaced[]): Case[] {
  if (cases.every((each): each is Case => each.split !== undefined)) return cases;
  const groups = [...Map.groupBy(cases, ({ queries }) => looseKey(queries[0]))].map(([key, members]) => {
    const named = members.flatMap(({ split }) => split ?? []);
    const split = named.includes('test') ? 'test' : (named[0] ?? splitOf(key));
    return { members, split, isFree: named.length === 0 };
  });
  const trained = new Set(
    groups.filter(({ split }) => split === 'train').flatMap(({ members }) => propertiesOf(members[0]!)),
  );
  for (const group of groups.filter(({ split, isFree }) => split === 'valid' && isFree)) {
    const properties = propertiesOf(group.members[0]!);
    if (properties.every((id) => trained.has(id))) continue;
    group.split = 'train';
    for (const id of properties) trained.add(id);
  }
  const splits = new Map(groups.flatMap(({ members, split }) => members.map((each) => [each, split])));
  return cases.map((each) => ({ ...each, split: each.split ?? splits.get(each)! }));
}
