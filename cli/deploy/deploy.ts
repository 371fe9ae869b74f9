/** Every check comes before the first change, and every step may be run again. */
import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../../core/errors.ts';
import { installedBundle } from '../model/installed.ts';
import { build, requireCheckout, siteOf } from '../server/build.ts';
import { wranglerConfig } from '../server/config.ts';
import { importedLexicon, lexiconFiles } from './lexicon.ts';
import { checkGiven, missingContact, readSettingsFile, stillToSet } from './settings.ts';
import { checkSizes } from './sizes.ts';
import type { Wrangler } from './wrangler.ts';

export interface DeployOptions {
  state: string;
  dryRun?: boolean;
  settings?: string;
  contact?: string;
  models?: string;
  lexicon?: boolean;
}

const namesIn = (list: unknown): string[] => (list as { name: string }[]).map(({ name }) => name);

const storedSecrets = (wrangler: Wrangler): Promise<string[]> =>
  wrangler.read('secret', 'list', '--format', 'json').then(namesIn, (error: Error) => {
    if (/Worker "[^"]+" not found/.test(error.message)) return [];
    throw error;
  });

/** wrangler would create a database as it deploys, but the new code must find its tables there. */
async function migrate(wrangler: Wrangler): Promise<void> {
  const existing = namesIn(await wrangler.read('d1', 'list', '--json'));
  for (const { binding, database_name: name, database_id: id } of wranglerConfig().d1_databases) {
    if (!id && !existing.includes(name)) {
      await wrangler.run('d1', 'create', name);
      console.log('Leave that snippet out: wrangler.toml finds the database by its name.');
    }
    await wrangler.run('d1', 'migrations', 'apply', binding, '--remote', '--force');
  }
}

/** In a folder that only this user can read, and for no longer than `work`. */
async function withFile(name: string, content: string, work: (file: string) => Promise<void>): Promise<void> {
  await using folder = await mkdtempDisposable(join(tmpdir(), 'quiddity-'));
  await writeFile(join(folder.path, name), content);
  await work(join(folder.path, name));
}

export async function deploy(options: DeployOptions, wrangler: Wrangler): Promise<void> {
  requireCheckout('Deploying');
  const { dryRun, contact, models = await installedBundle(options.state) } = options;
  const { vars = {} } = wranglerConfig();
  const secrets = { ...(await readSettingsFile(options.settings)), ...(contact && { CONTACT: contact }) };
  checkGiven(vars, secrets);
  const lexicon = options.lexicon && (await importedLexicon(options.state));
  const built = await build();
  const site = await siteOf(options.state, built, models);
  console.log(checkSizes(built.worker, site).join('\n'));

  const given = { ...vars, ...secrets };
  const stored = dryRun ? [] : await storedSecrets(wrangler);
  const noContact = missingContact(given, stored);
  if (noContact && !dryRun) throw new InputError(noContact);
  const notes = [noContact ?? [], stillToSet(given, stored)].flat().map((note) => `  ${note}`);
  const heading = dryRun ? 'Still to set, unless Cloudflare has them already:' : 'Still to set:';

  if (!dryRun) {
    await migrate(wrangler);
    // As JSON, since wrangler expands `$` in other files.
    await withFile('secrets.json', JSON.stringify(secrets), (file) =>
      wrangler.run('deploy', '--assets', site, '--secrets-file', file),
    );
    for (const sql of lexicon ? lexiconFiles(lexicon) : []) {
      await withFile('lexicon.sql', sql, (file) =>
        wrangler.run('d1', 'execute', 'LEXICON', '--remote', '--yes', '--file', file),
      );
    }
  }
  if (notes.length > 0) console.log([heading, ...notes].join('\n'));
  console.log(
    dryRun ? 'The checks pass. Nothing was sent.' : 'Deployed. /api/health says whether every part works.',
  );
}
