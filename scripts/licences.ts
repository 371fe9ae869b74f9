import { existsSync, globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../cli/paths.ts';

function noticeOf(path: string): string {
  const folder = join(ROOT, path);
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = globSync('{LICEN[CS]E,licen[cs]e,NOTICE}*', { cwd: folder }).map((file) =>
    readFileSync(join(folder, file), 'utf8'),
  );
  return [`## ${name} ${version} (${license})`, ...texts].join('\n\n');
}

/** The notices of the packages that a bundle's source map names, which must travel with their code. */
export function licencesOf(sourceMap: string): string {
  const { sources } = JSON.parse(readFileSync(sourceMap, 'utf8')) as { sources: string[] };
  const packages = sources.flatMap(
    (path) => /(node_modules\/(@[^/]+\/)?[^/.][^/]*\/)+/.exec(path)?.[0] ?? [],
  );
  // A package's own source map also names parts of it that were never published apart.
  const installed = [...new Set(packages)].filter((path) => existsSync(join(ROOT, path, 'package.json')));
  return ['# Packages in the Worker', ...installed.sort().map(noticeOf)].join('\n\n');
}
