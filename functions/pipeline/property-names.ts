import { overlapFinder } from '../../core/model/property-overlap.ts';
import type { Lexicon } from '../lexicon/lexicon.ts';
import type { Models } from './models.ts';

/** By bundle, since the GPU tier's may know other properties than the edge's. */
const latest = new WeakMap<Models['vocabulary'], Pick<Models, 'propertyNames' | 'overlapsOf'>>();

/** The models are loaded once an isolate, but Wikidata's property names may arrive or change after that. */
export async function withCurrentNames(models: Models, lexicon: Lexicon): Promise<Models> {
  const propertyNames = lexicon.live ? await lexicon.propertyNames() : models.propertyNames;
  if (propertyNames === models.propertyNames) return models;
  if (latest.get(models.vocabulary)?.propertyNames !== propertyNames) {
    const overlapsOf = overlapFinder([...propertyNames].filter(([id]) => models.propertyIndex.has(id)));
    latest.set(models.vocabulary, { propertyNames, overlapsOf });
  }
  return { ...models, ...latest.get(models.vocabulary) };
}
