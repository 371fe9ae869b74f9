/** The lexicon as Miniflare keeps it: a D1 database inside a graph's folder. */
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../paths.ts';
import { startWorkerd } from '../workerd.ts';

const MIGRATIONS = join(ROOT, 'migrations/lexicon');

export const lexiconSchema = (): string =>
  globSync('*.sql', { cwd: MIGRATIONS })
    .sort()
    .map((file) => readFileSync(join(MIGRATIONS, file), 'utf8'))
    .join('\n');

/** Binds a graph's lexicon as LEXICON. Spread it into the options of `startWorkerd`. */
export const lexiconMount = ({ folder }: { folder: string }) => ({
  resourcePersistencePath: folder,
  d1Databases: { LEXICON: 'lexicon' },
});

/** Miniflare names the file, so it makes the empty database. Returns its path within the folder. */
export async function createLexiconDatabase(folder: string): Promise<string> {
  const miniflare = await startWorkerd({ ...lexiconMount({ folder }), modules: true, script: '' });
  try {
    await (await miniflare.getD1Database('LEXICON')).exec('SELECT 1');
  } finally {
    await miniflare.dispose();
  }
  return globSync('d1/*/*.sqlite', { cwd: folder, exclude: ['**/metadata.sqlite'] })[0]!;
}
