import { globSync } from 'node:fs';
import { join } from 'node:path';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';

/** A page's HTML file holds only its title and its script. */
const framed = (head: string): string => `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<meta name="color-scheme" content="light dark" />
<meta name="description" content="Quiddity answers English questions from Wikidata and shows its working." />
<link rel="icon" href="/favicon.svg" type="image/svg+xml" />
${head}</head>
<body>
<noscript>This page needs JavaScript. Without it, ask at /api/ask?q=your+question.</noscript>
</body>
</html>
`;

export default defineConfig({
  plugins: [
    svelte({ configFile: false }),
    { name: 'frame', transformIndexHtml: { order: 'pre', handler: framed } },
  ],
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
