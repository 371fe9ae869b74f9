/** Every table of the reviews database. `npm run migrations` turns a change here into a migration. */
export * from '../accounts/schema.ts';
export * from '../exports/schema.ts';
export * from '../public/schema.ts';
export * from '../review/schema.ts';
