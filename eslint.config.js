import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const forbidImports = (folder, group) => ({
  files: [`${folder}/**`],
  rules: { 'no-restricted-imports': ['error', { patterns: [{ group, message: 'Imports run one way.' }] }] },
});

export default defineConfig(
  globalIgnores(['dist', 'lib', '.quiddity', '.wrangler', '.venv']),
  js.configs.recommended,
  ts.configs.recommended,
  svelte.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ['**/*.svelte', '**/*.svelte.ts'], languageOptions: { parserOptions: { parser: ts.parser } } },
  forbidImports('core', ['**/cli/**', '**/functions/**', '**/web/**', 'node:*']),
  forbidImports('functions', ['**/cli/**', '**/web/**', 'node:*']),
  forbidImports('web', ['**/cli/**', '**/functions/**']),
);
