import type { DumpEntity, EntityReference, Snak, Statement } from './entity.ts';

const ID_LETTERS = new Map([
  ['item', 'Q'],
  ['property', 'P'],
  ['lexeme', 'L'],
]);

export function referencedId(reference: EntityReference): string | undefined {
  const id =
    reference.id ?? `${ID_LETTERS.get(reference['entity-type'] ?? 'item')}${reference['numeric-id']}`;
  return /^[A-Z]\d+(-[FS]\d+)?$/.test(id) ? id : undefined;
}

export const statementsOf = (entity: DumpEntity): Statement[] => Object.values(entity.claims ?? {}).flat();

export const qualifiersOf = (statement: Statement): Snak[] =>
  Object.values(statement.qualifiers ?? {}).flat();

export const snaksOf = (statement: Statement): Snak[] => [statement.mainsnak, ...qualifiersOf(statement)];
