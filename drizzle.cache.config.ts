import { defineConfig } from 'drizzle-kit';

export default defineConfig({
  dialect: 'sqlite',
  schema: 'functions/wikidata/schema.ts',
  out: 'migrations/cache',
});
