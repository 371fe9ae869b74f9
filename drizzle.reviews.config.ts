import { defineConfig } from 'drizzle-kit';

export default defineConfig({
  dialect: 'sqlite',
  schema: 'functions/db/schema.ts',
  out: 'migrations/reviews',
});
