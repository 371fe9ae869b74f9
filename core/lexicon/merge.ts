/** Wikidata's search results and the lexicon's matches as one list, in one order of fame. */
import type { NameMatch } from '../model/link-features.ts';

/** A search gives no score: its order is the ranking. */
export type Hit = Omit<NameMatch, 'rank'>;

const idsOf = (hits: Hit[]): string[] => [...new Set(hits.map(({ id }) => id))];

/**
 * The searches take turns, each in its own order. Only they know all of Wikidata, so an entity that the lexicon
 * alone offers goes last, unless the lexicon puts it above one of theirs. All names of an entity share its rank.
 */
export function mergeMatches(searches: Hit[][], own: NameMatch[]): NameMatch[] {
  const places = searches.flatMap((hits) => idsOf(hits).map((id, place) => ({ id, place })));
  const order = [...new Set(places.sort((a, b) => a.place - b.place).map(({ id }) => id))];
  const ownOrder = idsOf(own.toSorted((a, b) => a.rank - b.rank));
  for (const [at, id] of ownOrder.entries()) {
    if (order.includes(id)) continue;
    const passed = order.findIndex((other) => ownOrder.indexOf(other) > at);
    order.splice(passed < 0 ? order.length : passed, 0, id);
  }
  // Wikidata's label and description are the current ones.
  const current = new Map(searches.flat().map(({ id, label, description }) => [id, { label, description }]));
  return [...searches.flat(), ...own].map((hit) => ({
    ...hit,
    ...current.get(hit.id),
    rank: order.indexOf(hit.id),
  }));
}
