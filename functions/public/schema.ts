import { integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import { KEY_SCOPES } from '../../core/accounts/keys.ts';
import { users } from '../accounts/schema.ts';

export const apiKeys = sqliteTable('api_keys', {
  id: text().primaryKey(),
  /** SHA-256 of the key. A key is 256 random bits, so a slow or salted hash would add nothing. */
  hash: text().notNull().unique(),
  name: text().notNull(),
  scope: text({ enum: KEY_SCOPES }).notNull(),
  issuer: text()
    .notNull()
    .references(() => users.id),
  createdAt: integer('created_at', { mode: 'timestamp_ms' }).notNull(),
});
