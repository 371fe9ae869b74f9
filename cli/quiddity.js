#!/usr/bin/env node
// Plain JavaScript with only old imports, so that any Node gets as far as the message.
import { existsSync } from 'fs';
import Module from 'module';

const NEEDED = 24;

if (parseInt(process.versions.node) < NEEDED) {
  console.error(
    `Quiddity needs Node ${NEEDED} or later, and this is Node ${process.versions.node}.\n` +
      `Get one from https://nodejs.org, or run \`npm install node@${NEEDED}\` here and then \`npx quiddity\`.`,
  );
  process.exit(1);
}

Module.enableCompileCache();
// Node strips no types under node_modules, so the package has a build in place of the sources.
const source = new URL('main.ts', import.meta.url);
import(existsSync(source) ? source.href : new URL('../lib/main.js', import.meta.url).href);
