/** `quiddity deploy`, with a stand-in for wrangler whose databases are SQLite's own. */
import { randomBytes } from 'node:crypto';
import { existsSync, globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { beforeEach, expect, test, vi } from 'vitest';
import { deploy } from '../../cli/deploy/deploy.ts';
import { checkGiven } from '../../cli/deploy/settings.ts';
import { checkSizes } from '../../cli/deploy/sizes.ts';
import { termsOfName } from '../../cli/graph/lexicon-writer.ts';
import { importGraph } from '../../cli/graph/store.ts';
import { ROOT } from '../../cli/paths.ts';
import { wranglerConfig } from '../../cli/server/config.ts';
import { InputError } from '../../core/errors.ts';
import { entity } from '../graph/fixtures.ts';
import { VARIABLES } from '../support/deployment.ts';
import { quiddity, scratchFolder } from '../support/product.ts';

const DATABASES = wranglerConfig().d1_databases;
const CONTACT = 'operator@example.org';
const migrationsIn = (folder) => globSync(join(ROOT, folder, '*.sql')).sort();

/** It knows only the commands that are meant, and fails as wrangler 4.173 does. */
function wranglerStandIn() {
  const account = {
    databases: new Map(),
    applied: new Set(),
    secrets: undefined,
    changes: [],
    files: [],
    failing: undefined,
  };
  const databaseAt = (bound) => {
    const config = DATABASES.find(({ binding }) => binding === bound);
    return [account.databases.get(config.database_name), config.migrations_dir];
  };
  const commands = {
    'd1 create (\\S+)'(name) {
      if (account.databases.has(name)) throw new InputError('A database with that name already exists');
      account.databases.set(name, new DatabaseSync(':memory:'));
    },
    'd1 migrations apply (\\w+) --remote --force'(binding) {
      const [database, folder] = databaseAt(binding);
      for (const file of migrationsIn(folder).filter((file) => !account.applied.has(file))) {
        database.exec(readFileSync(file, 'utf8'));
        account.applied.add(file);
      }
    },
    'deploy --assets (.+) --secrets-file (.+)'(site, file) {
      expect(globSync(['docs.html', 'models/manifest.json'], { cwd: site })).toHaveLength(2);
      account.secrets = { ...account.secrets, ...JSON.parse(readFileSync(file, 'utf8')) };
      account.files.push(file);
    },
    'd1 execute (\\w+) --remote --yes --file (.+)'(binding, file) {
      const sql = readFileSync(file, 'utf8');
      expect(sql).not.toContain('BEGIN TRANSACTION');
      for (const statement of sql.split(';')) expect(Buffer.byteLength(statement)).toBeLessThan(100_000);
      databaseAt(binding)[0].exec(sql);
    },
  };
  const listed = (names) => [...names].map((name) => ({ name }));
  return Object.assign(account, {
    async run(...args) {
      const line = args.join(' ');
      if (account.failing?.test(line)) throw new InputError(`${line} failed.`);
      const pattern = Object.keys(commands).find((each) => new RegExp(`^${each}$`).test(line));
      commands[pattern](...new RegExp(pattern).exec(line).slice(1));
      account.changes.push(line);
    },
    async read(...args) {
      const line = args.join(' ');
      if (account.failing?.test(line)) throw new InputError(`${line} failed.`);
      if (line === 'd1 list --json') return listed(account.databases.keys());
      expect(line).toBe('secret list --format json');
      if (!account.secrets) throw new InputError('Worker "quiddity" not found.');
      return listed(Object.keys(account.secrets));
    },
  });
}

let wrangler, state, printed;
beforeEach(() => {
  [wrangler, state, printed] = [wranglerStandIn(), scratchFolder(), ''];
  const spy = vi.spyOn(console, 'log').mockImplementation((text) => (printed += `${text}\n`));
  return () => spy.mockRestore();
});

function run(options, settings) {
  const file = join(state, 'settings.env');
  if (settings) writeFileSync(file, settings);
  return deploy({ state, settings: settings && file, ...options }, wrangler);
}

test('a dry run needs no setting and no account, and gives the sizes', async () => {
  const { code, stdout } = await quiddity('deploy', '--dry-run', '--state', state);
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/^Worker: [\d.]+ MiB of 64.0 MiB[^]*CONTACT[^]*Nothing was sent/),
  ]);
});

test('the first deployment makes and migrates every database before the code goes up', async () => {
  const settings = { ...VARIABLES, GPU_URL: 'https://gpu.invalid/', GPU_TOKEN: 'a$HOME#b' };
  await run(
    {},
    `\uFEFF# Mine\r\n${Object.entries(settings)
      .map(([name, value]) => `${name}="${value}"\r\n`)
      .join('')}TAGME_TOKEN=`,
  );
  expect(wrangler.applied.size).toBe(migrationsIn('migrations/*').length);
  expect(wrangler.changes.at(-1)).toMatch(/^deploy/);
  expect(wrangler.secrets).toEqual(settings);
  expect(wrangler.files.filter(existsSync)).toEqual([]);
  expect(printed + wrangler.changes).not.toMatch(/Still to set|only-for-tests/);
});

test('a later one needs no settings, and says what is still missing', async () => {
  await run({ contact: CONTACT }, `AUTH_SECRET=${VARIABLES.AUTH_SECRET}`);
  printed = '';
  await run({});
  expect(wrangler.secrets).toEqual({ CONTACT, AUTH_SECRET: VARIABLES.AUTH_SECRET });
  expect(printed).toContain('GitHub sign-in needs GITHUB_CLIENT_ID');
  expect(printed).not.toContain('AUTH_SECRET');
});

test.each([
  [{}, undefined, 'Give --contact'],
  [{ contact: 'me' }, undefined, 'CONTACT is not usable'],
  [{ contact: CONTACT, lexicon: true }, undefined, 'has no import'],
  ...[
    ['AUTH_SECRET=short', 'AUTH_SECRET needs 32'],
    ['FIRST_ADMIN=github:name', 'FIRST_ADMIN needs a numeric id'],
    ['CLOUDFLARE_API_TOKEN=abc', 'not a setting'],
    ['GRAPH_KIND=starter', 'not a setting'],
    ['SPARQL_URL=https://a.invalid/ http://localhost:7001', 'that Cloudflare can reach'],
    ['WIKIDATA_DEADLINE_SECONDS=soon', 'positive number'],
    ['GPU_DEADLINE_MS=0', 'GPU_DEADLINE_MS must be'],
    ['ENSEMBLE=best', 'ENSEMBLE must be'],
    ['\nAUTH_SECRET: abc', 'Line 2'],
  ].map(([settings, cause]) => [{ contact: CONTACT }, settings, cause]),
])('%j with %j changes nothing', async (options, settings, cause) => {
  await expect(run(options, settings)).rejects.toThrow(cause);
  expect(wrangler.changes).toEqual([]);
});

test('a secret may not stand in wrangler.toml', () => {
  expect(() => checkGiven({ GPU_TOKEN: 'abc' }, {})).toThrow('GPU_TOKEN is a secret');
});

test.each([/secret list/, /create quiddity-reviews/, /apply DB/])(
  'after %s fails, no code is up, and a second try ends it',
  async (failing) => {
    wrangler.failing = failing;
    await expect(run({ contact: CONTACT })).rejects.toThrow('failed');
    expect(wrangler.secrets).toBeUndefined();
    wrangler.failing = undefined;
    await run({ contact: CONTACT });
    expect([wrangler.databases.size, wrangler.secrets]).toEqual([DATABASES.length, { CONTACT }]);
  },
);

test('--lexicon copies the import exactly, however often', async () => {
  const names = ["O'Higgins", 'a; DROP TABLE names', 'BEGIN TRANSACTION', 'Vicuña 😀', '?', '-- /*'];
  const many = Array.from({ length: 1500 }, (_, at) => `Place ${at} ${'é'.repeat(30)}`);
  const entities = [...names, ...many].map((name, at) => entity(`Q${at + 1}`, name));
  const { lexiconFile } = await importGraph(state, entities, () => {});
  await run({ contact: CONTACT, lexicon: true });
  await run({ lexicon: true });
  using local = new DatabaseSync(lexiconFile, { readOnly: true });
  const found = (name) => `SELECT rowid FROM name_index('${termsOfName(name).split(' ')[0]}')`;
  for (const sql of ['SELECT * FROM entities', 'SELECT * FROM names', found(names[0]), found(many[7])]) {
    const rows = local.prepare(sql).all();
    expect(rows).not.toEqual([]);
    expect(wrangler.databases.get('quiddity-lexicon').prepare(sql).all()).toEqual(rows);
  }
});

test('a build past a limit is refused', () => {
  const [worker, site] = ['worker', 'site'].map((name) => mkdirSync(join(state, name), { recursive: true }));
  writeFileSync(join(worker, 'a.wasm'), randomBytes(11 * 2 ** 20));
  writeFileSync(join(site, 'big.weights'), Buffer.alloc(25 * 2 ** 20 + 1));
  expect(() => checkSizes(worker, site)).toThrow(
    /gzipped: 11.0 MiB of 10.0 MiB\nLargest asset \(big.weights\)/,
  );
});

test("no trigger has what remote D1's splitter is known to cut: a lower-case BEGIN, or a CASE", () => {
  const triggers = migrationsIn('migrations/*')
    .flatMap((file) => readFileSync(file, 'utf8').split('--> statement-breakpoint'))
    .filter((statement) => /CREATE TRIGGER/i.test(statement));
  expect(triggers).not.toEqual([]);
  expect(triggers.filter((trigger) => !/\bBEGIN\b/.test(trigger) || /\bcase\b/i.test(trigger))).toEqual([]);
});

test('a backup can be restored: `d1 export` fills tables in the order of their making, so each follows those it refers to', () => {
  using database = new DatabaseSync(':memory:');
  for (const file of migrationsIn('migrations/reviews')) database.exec(readFileSync(file, 'utf8'));
  const tooEarly = database.prepare(`
    SELECT child.name, parent.name AS needs
    FROM sqlite_schema AS child, pragma_foreign_key_list(child.name) AS link, sqlite_schema AS parent
    WHERE parent.name = link."table" AND parent.rowid > child.rowid`);
  expect(tooEarly.all()).toEqual([]);
});
