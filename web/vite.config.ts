import { globSync } from 'node:fs';
import { join } from 'node:path';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [svelte({ configFile: false })],
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    license: { fileName: 'licenses.md' },
    // The Content-Security-Policy allows no data: URLs.
    assetsInlineLimit: 0,
    // Each HTML file is a page: progress.html is served at /progress.
    rolldownOptions: { input: globSync(join(import.meta.dirname, '**/*.html')) },
  },
});
