import { valuesOf, type Row } from './table.ts';

export interface Property {
  id: string;
  datatype: string;
}

/** Items and properties are named apart, since "country" is one of each. */
export interface Names {
  item(name: string): string;
  property(name: string): Property;
}

export const datatypeOf = (property: Row): string => valuesOf(property, 'datatype').join();

function finder<T>(kind: string, rows: Row[], read: (row: Row) => T): (name: string) => T {
  const byName = new Map<string, T>();
  for (const row of rows) {
    if (byName.has(row.name)) throw new Error(`More than one ${kind} is named "${row.name}"`);
    byName.set(row.name, read(row));
  }
  return (name) => {
    const found = byName.get(name);
    if (!found) throw new Error(`No ${kind} is named "${name}"`);
    return found;
  };
}

export const indexNames = (items: Row[], properties: Row[]): Names => ({
  item: finder('item', items, (row) => row.id),
  property: finder('property', properties, (row) => ({ id: row.id, datatype: datatypeOf(row) })),
});
