import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

/** The other folders that each may import from. Tests, checks and scripts may use any. Benchmarks borrow the stand-ins. */
const MAY_IMPORT = {
  core: [],
  data: ['core'],
  client: ['core'],
  web: ['core'],
  functions: ['core', 'data'],
  bench: ['core', 'data', 'client', 'functions', 'cli', 'test'],
  cli: ['core', 'data', 'client', 'functions'],
};
const ON_NODE = ['data', 'bench', 'cli'];

function oneWay([folder, allowed]) {
  const others = [...Object.keys(MAY_IMPORT), 'checks', 'scripts', 'test'].filter(
    (name) => name !== folder && !allowed.includes(name),
  );
  const pattern = `^(\\.\\.\\u002f)+(${others.join('|')})\\u002f${ON_NODE.includes(folder) ? '' : '|^node:'}`;
  // Unlike `no-restricted-imports`, this also sees `import()`.
  const selector = `:matches(ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration)[source.value=/${pattern}/]`;
  const message = `Imports run one way: ${folder}/ may use ${allowed.join(', ') || 'no other folder'}.`;
  return {
    files: [`${folder}/**`],
    ignores: ['**/vite.config.ts'],
    rules: { 'no-restricted-syntax': ['error', { selector, message }] },
  };
}

export default defineConfig(
  globalIgnores(['dist', 'lib', '.quiddity', '.wrangler', '.venv']),
  js.configs.recommended,
  ts.configs.recommended,
  svelte.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ['**/*.svelte', '**/*.svelte.ts'], languageOptions: { parserOptions: { parser: ts.parser } } },
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreUsingDeclarations: true }] } },
  Object.entries(MAY_IMPORT).map(oneWay),
  { files: ['core/**'], rules: { 'no-restricted-globals': ['error', 'fetch', 'process', 'console'] } },
);
