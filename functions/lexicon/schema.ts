import { index, integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';

/** Items (`Q…`) and properties (`P…`) that have an English or `mul` name. */
export const entities = sqliteTable('entities', {
  id: text().primaryKey(),
  label: text().notNull(),
  description: text(),
  /** Wikidata's datatype, for a property. */
  datatype: text(),
});

/**
 * Labels and aliases. Ids ascend from the best-known entity to the least, so the first matches of a search
 * are the best-known ones, with no sorting. `name_index`, an FTS5 table, shares these ids.
 */
export const names = sqliteTable(
  'names',
  {
    id: integer().primaryKey(),
    entity: text().notNull(),
    name: text().notNull(),
  },
  (table) => [index('names_by_entity').on(table.entity)],
);
