import { defineConfig } from 'drizzle-kit';

export default defineConfig({
  dialect: 'sqlite',
  schema: 'functions/lexicon/schema.ts',
  out: 'migrations/lexicon',
});
