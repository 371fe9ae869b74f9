/** Builds lib/, which an installed package runs: the command and the client as JavaScript, the Worker and the pages. */
import { cp, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build as bundle } from 'esbuild';
import { LIBRARY, ROOT } from '../cli/paths.ts';
import { build, runTool } from '../cli/server/build.ts';
import { licencesOf } from './licences.ts';

const { worker, pages } = await build();
await rm(LIBRARY, { recursive: true, force: true });
await cp(worker, join(LIBRARY, 'worker'), { recursive: true, filter: (path) => !/\.(map|md)$/.test(path) });
await writeFile(join(LIBRARY, 'worker/licenses.md'), licencesOf(join(worker, 'worker.js.map')));
await cp(pages, join(LIBRARY, 'pages'), { recursive: true });

// All the code lies flat in lib/, so what it finds beside itself in the sources goes there too.
await cp(join(ROOT, 'data/starter/tables'), join(LIBRARY, 'tables'), { recursive: true });
await cp(join(ROOT, 'cli/evaluate/report/assets'), join(LIBRARY, 'assets'), { recursive: true });
await bundle({
  absWorkingDir: ROOT,
  entryPoints: {
    main: 'cli/main.ts',
    'oxigraph-thread': 'cli/graph/oxigraph-thread.ts',
    client: 'client/index.ts',
  },
  outdir: LIBRARY,
  bundle: true,
  splitting: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  target: 'node24',
});
await runTool('typescript/bin/tsc', '-p', 'client');
