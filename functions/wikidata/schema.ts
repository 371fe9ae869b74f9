/** What was fetched from Wikidata. It is a database of its own, which can be emptied at any time. */
import { index, integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';

/** A key is the SHA-256 of what was asked, so that no words of a question are stored. */
export const replies = sqliteTable(
  'replies',
  {
    key: text().primaryKey(),
    json: text().notNull(),
    expires: integer().notNull(),
  },
  (table) => [index('replies_by_expiry').on(table.expires)],
);

export const properties = sqliteTable(
  'properties',
  {
    id: text().primaryKey(),
    /** A JSON array, label first. */
    names: text().notNull(),
    description: text(),
    datatype: text().notNull(),
    fetched: integer().notNull(),
  },
  (table) => [index('properties_by_age').on(table.fetched)],
);
