import { readdirSync, readFileSync } from 'node:fs';
import type { DumpEntity } from '../../core/dump/entity.ts';
import { isPropertyId } from '../../core/wikidata.ts';
import { claimsOf } from './claims.ts';
import { datatypeOf, indexNames } from './names.ts';
import { parseTables, type Row } from './table.ts';
import { termsOf } from './terms.ts';

const TABLES = new URL('tables/', import.meta.url);

const readRows = (): Row[] =>
  readdirSync(TABLES)
    .filter((file) => file.endsWith('.txt'))
    .sort()
    .flatMap((file) => parseTables(readFileSync(new URL(file, TABLES), 'utf8')));

/** The starter graph's properties and items, in the format of Wikidata's JSON dump. */
export function starterEntities(): DumpEntity[] {
  const rows = readRows();
  const properties = rows.filter((row) => isPropertyId(row.id));
  const items = rows.filter((row) => !isPropertyId(row.id));
  const names = indexNames(items, properties);
  return [
    ...properties.map((row) => ({
      id: row.id,
      type: 'property',
      datatype: datatypeOf(row),
      ...termsOf(row),
      claims: {},
    })),
    ...items.map((row) => ({ id: row.id, type: 'item', ...termsOf(row), claims: claimsOf(row, names) })),
  ];
}
