import { overlapFinder } from '../../core/model/property-overlap.ts';
import type { Lexicon } from '../lexicon/lexicon.ts';
import type { Models } from './models.ts';

const finders = new WeakMap<Models['propertyNames'], Models['overlapsOf']>();

/** The models are loaded once an isolate, but Wikidata's property names may arrive or change after that. */
export async function withCurrentNames(models: Models, lexicon: Lexicon): Promise<Models> {
  const propertyNames = lexicon.live ? await lexicon.propertyNames() : models.propertyNames;
  if (propertyNames === models.propertyNames) return models;
  if (!finders.has(propertyNames)) {
    finders.set(
      propertyNames,
      overlapFinder([...propertyNames].filter(([id]) => models.propertyIndex.has(id))),
    );
  }
  return { ...models, propertyNames, overlapsOf: finders.get(propertyNames)! };
}
