/** Runs `quiddity deploy` twice with the real wrangler, against a loopback stand-in for Cloudflare's API: `node checks/deploy.ts`. */
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { hash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempDisposableSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { serve } from '@hono/node-server';
import { Hono } from 'hono';
import { importGraph } from '../cli/graph/store.ts';
import { ROOT } from '../cli/paths.ts';
import { starterEntities } from '../data/starter/index.ts';

interface Upload {
  bindings: { name: string; type: string; database_id?: string; text?: string }[];
  keep_bindings: string[];
  observability: { redact_query_string: boolean; logs: { invocation_logs: boolean } };
}

const ACCOUNT = '0'.repeat(32);
const databases: { uuid: string; name: string; sqlite: DatabaseSync }[] = [];
const uploads: Upload[] = [];
let [hasBucket, sqlFile] = [false, ''];

const ok = (result: unknown) => Response.json({ success: true, errors: [], messages: [], result });
const missing = (code: number) =>
  Response.json({ success: false, errors: [{ code, message: 'Not found' }], result: null }, { status: 404 });
const ofWorker = (result: unknown) => (uploads.length > 0 ? ok(result) : missing(10007));
const databaseAt = (id: string) => databases.find(({ uuid, name }) => id === uuid || id === name);

const api = new Hono()
  .basePath(`/accounts/${ACCOUNT}`)
  .get('/d1/database', () => ok(databases))
  .post('/d1/database', async (c) => {
    databases.push({
      uuid: randomUUID(),
      name: (await c.req.json<{ name: string }>()).name,
      sqlite: new DatabaseSync(':memory:'),
    });
    return ok(databases.at(-1));
  })
  .get('/d1/database/:id', (c) =>
    databaseAt(c.req.param('id')) ? ok(databaseAt(c.req.param('id'))) : missing(7404),
  )
  .post('/d1/database/:id/query', async (c) => {
    const [{ sqlite }, { sql }] = [databaseAt(c.req.param('id'))!, await c.req.json<{ sql: string }>()];
    const results = /^\s*SELECT/.test(sql) ? sqlite.prepare(sql).all() : (sqlite.exec(sql), []);
    return ok([{ success: true, results, meta: { duration: 0 } }]);
  })
  .post('/d1/database/:id/import', async (c) => {
    if ((await c.req.json<{ action: string }>()).action === 'init')
      return ok({ upload_url: c.req.url, filename: 'upload.sql' });
    databaseAt(c.req.param('id'))!.sqlite.exec(sqlFile);
    return ok({ success: true, status: 'complete', messages: [], result: { meta: { duration: 0 } } });
  })
  .put('/d1/database/:id/import', async (c) =>
    c.body(null, 200, { etag: hash('md5', (sqlFile = await c.req.text())) }),
  )
  .get('/r2/buckets', () => ok({ buckets: [] }))
  .post('/r2/buckets', () => ok((hasBucket = true)))
  .get('/r2/buckets/:name', () => (hasBucket ? ok({}) : missing(10006)))
  .get('/workers/services/quiddity', () => ofWorker({ default_environment: { script: { tag: 'tag' } } }))
  .get('/workers/workers/quiddity', () => ofWorker({ subdomain: { enabled: true } }))
  .get('/workers/scripts', () => ok([]))
  .get('/workers/subdomain', () => ok({ subdomain: 'stand-in' }))
  .get('/workers/scripts/quiddity/settings', () =>
    ofWorker({ bindings: uploads[0]?.bindings.map((each) => ({ ...each, id: each.database_id })) }),
  )
  .get('/workers/scripts/quiddity/deployments', () => ofWorker({ deployments: [] }))
  .get('/workers/scripts/quiddity/secrets', () =>
    ofWorker(uploads[0]?.bindings.filter(({ type }) => type === 'secret_text')),
  )
  .post('/workers/scripts/quiddity/assets-upload-session', () => ok({ jwt: 'done', buckets: [] }))
  .put('/workers/scripts/quiddity', async (c) => {
    uploads.push(JSON.parse((await c.req.formData()).get('metadata') as string));
    return ok({ id: 'quiddity', tag: 'tag', deployment_id: randomUUID() });
  })
  .on(['GET', 'POST', 'PUT'], '/workers/scripts/quiddity/:part{subdomain|schedules}', () =>
    ok({ enabled: true }),
  )
  .get('/workflows/:name', () => missing(10200))
  .put('/workflows/:name', () => ok({}))
  .notFound((c) => (console.error(`The stand-in lacks ${c.req.method} ${c.req.path}`), missing(7000)));

await using server = serve({ fetch: api.fetch, hostname: '127.0.0.1', port: 0 });
await once(server, 'listening');
using folder = mkdtempDisposableSync(join(tmpdir(), 'quiddity-'));

async function deploy(...args: string[]): Promise<void> {
  const env = {
    CI: 'true',
    // So that wrangler finds no real login.
    HOME: folder.path,
    CLOUDFLARE_API_BASE_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    CLOUDFLARE_API_TOKEN: 'stand-in',
    CLOUDFLARE_ACCOUNT_ID: ACCOUNT,
  };
  const command = [join(ROOT, 'cli/main.ts'), 'deploy', '--state', folder.path, ...args];
  assert.equal((await once(spawn(process.execPath, command, { env, stdio: 'inherit' }), 'close'))[0], 0);
}

const { counts } = await importGraph(folder.path, starterEntities(), () => {});
await deploy('--contact', 'operator@example.org');
await deploy('--lexicon');

const [first, second] = uploads as [Upload, Upload];
const bound = (name: string) => first.bindings.find((binding) => binding.name === name)!;
const count = (binding: string, table: string) =>
  databaseAt(bound(binding).database_id!)!.sqlite.prepare(`SELECT count(*) AS n FROM ${table}`).get()!.n;
assert.deepEqual(
  [count('LEXICON', 'names'), count('DB', 'api_keys'), count('CACHE', 'replies')],
  [counts.names, 0, 0],
);
assert.equal(bound('CONTACT').text, 'operator@example.org');
assert.ok(hasBucket && second.keep_bindings.includes('secret_text'));
assert.ok(first.observability.redact_query_string && !first.observability.logs.invocation_logs);
console.log('wrangler created, migrated, deployed and loaded the lexicon.');
