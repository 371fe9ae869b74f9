/** What goes with what in the training queries: a "novel" has an author, and whoever is a spouse has a birthplace. */
import { hash } from '../lexicon/terms.ts';
import type { Features } from './confidence.ts';
import type { Thing } from './traits.ts';

/** A trait that stood beside fewer roles than this says nothing. */
const MIN_USES = 3;
const SMOOTHING = 0.5;
const TOTAL = '*';

/** How often each role was played, and all of them together. */
type Counts = Record<string, number>;

export interface Associations {
  all: Counts;
  /** By the hash of a word or another role of the same thing. */
  beside: Record<string, Counts>;
}

const traitsBeside = ({ words, roles }: Thing, role: string): string[] =>
  [...words, ...roles.filter((other) => other !== role)].map(hash);

export function countAssociations(things: Thing[]): Associations {
  const [all, beside]: [Counts, Map<string, Counts>] = [{}, new Map()];
  for (const thing of things) {
    for (const role of thing.roles) {
      const rows = traitsBeside(thing, role).map(
        (trait) => beside.get(trait) ?? beside.set(trait, {}).get(trait)!,
      );
      for (const counts of [all, ...rows])
        for (const key of [role, TOTAL]) counts[key] = (counts[key] ?? 0) + 1;
    }
  }
  return { all, beside: Object.fromEntries([...beside].filter(([, counts]) => counts[TOTAL]! >= MIN_USES)) };
}

/** Pointwise mutual information between a role and the thing's other traits. Many traits say much the same. */
function fitOf(thing: Thing, role: string, { all, beside }: Associations): number {
  const share = ((all[role] ?? 0) + SMOOTHING) / all[TOTAL]!;
  const rows = traitsBeside(thing, role).flatMap((trait): Counts[] => (beside[trait] ? [beside[trait]] : []));
  const surprise = (counts: Counts): number =>
    Math.log(((counts[role] ?? 0) + SMOOTHING) / (counts[TOTAL]! * share + SMOOTHING));
  return rows.reduce((sum, counts) => sum + surprise(counts) / Math.sqrt(rows.length), 0);
}

export function associationFeatures(things: Thing[], associations: Associations): Features {
  const features: Features = {};
  const add = (name: string, value: number): number => (features[name] = (features[name] ?? 0) + value);
  for (const thing of things) {
    const kind = thing.isEntity ? 'entity' : 'variable';
    add(`${kind}Described`, 1);
    for (const role of thing.roles) {
      const fit = fitOf(thing, role, associations) / 2 / thing.roles.length;
      add(fit > 0 ? `${kind}Fit` : `${kind}Misfit`, fit);
    }
  }
  return features;
}
