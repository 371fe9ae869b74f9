import { idsIn } from '../../core/answer/labels.ts';
import type { Entry } from '../../core/answer/labels.ts';
import { isPropertyId } from '../../core/wikidata.ts';
import type { Models } from './models.ts';
import type { Reading } from './readings.ts';

/** The labels that need no trip to the lexicon: those of the properties, and of the entities that were linked. */
export function labelsAtHand(
  readings: Pick<Reading, 'query' | 'choices'>[],
  propertyNames?: Models['propertyNames'],
): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  for (const id of propertyNames ? readings.flatMap(({ query }) => idsIn(query)).filter(isPropertyId) : [])
    entries.set(id, { label: propertyNames!.get(id)?.[0] ?? id, description: null, datatype: null });
  for (const { candidate } of readings.flatMap(({ choices }) => [...choices.values()]))
    if (candidate) entries.set(candidate.id, { ...candidate, datatype: null });
  return entries;
}
