import { sql } from 'drizzle-orm';
import { index, integer, sqliteTable, text, uniqueIndex } from 'drizzle-orm/sqlite-core';
import { ROLES } from '../../core/accounts/api.ts';

const moment = (name: string) => integer(name, { mode: 'timestamp_ms' });
const stamps = () => ({
  createdAt: moment('created_at').notNull(),
  updatedAt: moment('updated_at').notNull(),
});

/** Those whom reviews belong to. A row outlives its account, with no name or identity left in it. */
export const users = sqliteTable(
  'users',
  {
    id: text().primaryKey(),
    name: text().notNull(),
    role: text({ enum: ROLES }).notNull().default('reviewer'),
    trusted: integer({ mode: 'boolean' }).notNull().default(false),
    /** When they released their work as CC0. */
    agreedAt: moment('agreed_at'),
    /** Such as `github:1234`. Null for the local user, and once the account is deleted. */
    identity: text().unique(),
    /** A keyed hash of a deleted account's identity, so that its owner cannot return as a second voter. */
    tombstone: text().unique(),
  },
  (table) => [index('users_by_name').on(sql`lower(${table.name})`, table.id)],
);

// The tables below are better-auth's, less its columns for tokens, pictures, IP addresses and browsers.

export const logins = sqliteTable('logins', {
  id: text().primaryKey(),
  name: text().notNull(),
  /** The library requires one, so it is made up from the identity. */
  email: text().notNull().unique(),
  emailVerified: integer('email_verified', { mode: 'boolean' }).notNull(),
  ...stamps(),
});

const loginId = () =>
  text('login_id')
    .notNull()
    .references(() => logins.id, { onDelete: 'cascade' });

export const sessions = sqliteTable(
  'sessions',
  {
    id: text().primaryKey(),
    userId: loginId(),
    token: text().notNull().unique(),
    expiresAt: moment('expires_at').notNull(),
    ...stamps(),
  },
  (table) => [index('sessions_by_login').on(table.userId), index('sessions_by_expiry').on(table.expiresAt)],
);

export const providerAccounts = sqliteTable(
  'provider_accounts',
  {
    id: text().primaryKey(),
    userId: loginId(),
    providerId: text('provider_id').notNull(),
    accountId: text('account_id').notNull(),
    ...stamps(),
  },
  (table) => [
    index('provider_accounts_by_login').on(table.userId),
    uniqueIndex('provider_accounts_by_identity').on(table.providerId, table.accountId),
  ],
);
