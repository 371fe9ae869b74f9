import type { DumpEntity, Term } from './entity.ts';
import { referencedId, snaksOf, statementsOf } from './statements.ts';

/** An article about an entity says more of its fame than one statement does. */
const SITELINK_WEIGHT = 10;

export interface LexiconEntry {
  id: string;
  /** The label, then the aliases. Empty for an entity with no English or `mul` name. */
  names: string[];
  description: string | null;
  datatype: string | null;
  /** From sitelinks and statements. The lexicon adds one for each entity that refers to this one. */
  prominence: number;
  refersTo: string[];
}

const textOf = (term: Term | undefined): string => term?.value.trim() ?? '';

export function lexiconEntry(entity: DumpEntity): LexiconEntry {
  const { id, labels, aliases, descriptions, sitelinks } = entity;
  const names = [labels?.en, labels?.mul, ...(aliases?.en ?? []), ...(aliases?.mul ?? [])].map(textOf);
  const statements = statementsOf(entity);
  const references = statements
    .flatMap(snaksOf)
    .flatMap(
      ({ datavalue }) => (datavalue?.type === 'wikibase-entityid' && referencedId(datavalue.value)) || [],
    );
  return {
    id,
    names: [...new Set(names.filter(Boolean))],
    description: textOf(descriptions?.en) || null,
    datatype: entity.datatype ?? null,
    prominence: SITELINK_WEIGHT * Object.keys(sitelinks ?? {}).length + statements.length,
    refersTo: [...new Set(references)],
  };
}
