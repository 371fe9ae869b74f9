/** Mistakes to plant in annotations. Each leaves a well-formed query and the marked words as they were. */
import type { Case } from '../../core/dataset/case.ts';
import { pick, shuffled } from '../../core/dataset/random.ts';
import type { Random } from '../../core/dataset/random.ts';
import { looseKey } from '../../core/query/key.ts';
import { rewrite, termsOf } from '../../core/query/rewrite.ts';
import { entitiesOf } from '../../core/query/template.ts';
import { entity, entityIdOf, iri, propertyOf } from '../../core/query/tree.ts';
import type { Query, Term } from '../../core/query/tree.ts';
import { annotationOf, mentionsOf, queryOf, withQuery } from '../../core/review/annotation.ts';
import type { Annotation } from '../../core/review/annotation.ts';

export type Fault = 'property' | 'entity' | 'direction';

const propertiesOf = (query: Query): string[] =>
  termsOf(query).flatMap(({ term }) => propertyOf(term)?.id ?? []);

export const annotationFor = ({ question, queries, mentions }: Case): Annotation =>
  annotationOf(question, queries[0], mentions);

/** A wrong property or entity is taken from `donor`, so that common ones are common mistakes. */
const PLANTERS: Record<Fault, (right: Annotation, donor: Query, random: Random) => Annotation> = {
  property(right, donor, random) {
    const query = queryOf(right);
    const [old, wrong] = [pick(propertiesOf(query), random), pick(propertiesOf(donor), random)];
    const term = (node: Term): Term => {
      const property = propertyOf(node);
      return wrong && property && property.id === old ? iri(`${property.prefix}:${wrong}`) : node;
    };
    return withQuery(right, rewrite(query, { term }));
  },
  entity(right, donor, random) {
    const [old, wrong] = [pick(entitiesOf(queryOf(right)), random), pick(entitiesOf(donor), random)];
    const slots = right.slots.map((slot) =>
      old && wrong && entityIdOf(slot.value!) === old ? { ...slot, value: entity(wrong) } : slot,
    );
    return { ...right, slots };
  },
  direction(right) {
    const query = queryOf(right);
    const [first, ...rest] = query.where;
    if (first?.kind !== 'triple' || propertyOf(first.predicate)?.prefix !== 'wdt') return right;
    const flipped = { ...first, subject: first.object, object: first.subject };
    return first.object.kind === 'literal'
      ? right
      : withQuery(right, { ...query, where: [flipped, ...rest] });
  },
};

export interface Corrupted {
  cases: Case[];
  /** By question. */
  faults: Map<string, Fault>;
}

export function corrupt(right: Case[], share: number, random: Random): Corrupted {
  const faults = new Map<string, Fault>();
  const cases = shuffled(right, random).map((item): Case => {
    if (faults.size >= share * right.length) return item;
    for (const fault of shuffled(Object.keys(PLANTERS) as Fault[], random)) {
      const wrong = PLANTERS[fault](annotationFor(item), pick(right, random)!.queries[0], random);
      if (looseKey(queryOf(wrong)) === looseKey(item.queries[0])) continue;
      faults.set(item.question, fault);
      return { ...item, queries: [queryOf(wrong)], mentions: mentionsOf(wrong) };
    }
    return item;
  });
  // The queue breaks ties by the order of import, which must not give the faults away.
  return { cases: shuffled(cases, random), faults };
}
