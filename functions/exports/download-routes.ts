/** Public downloads. core/export/api.ts describes these routes. */
import { Hono } from 'hono';
import type { Context } from 'hono';
import { cors } from 'hono/cors';
import { downloadPath } from '../../core/export/api.ts';
import type { ListedFile } from '../../core/export/api.ts';
import { rangeOf } from '../../core/export/range.ts';
import { isLocal } from '../accounts/mode.ts';
import { limitRate, networkOf } from '../accounts/rate.ts';
import { databaseOf } from '../db/database.ts';
import type { App } from '../env.ts';
import { found } from '../review/store.ts';
import { problem } from '../routes/problem.ts';
import { fileKey } from './bucket.ts';
import { catalogue, latestVersion, namedVersion } from './versions.ts';

const TYPES: Record<string, string> = {
  json: 'application/json',
  jsonl: 'application/jsonl',
  md: 'text/markdown; charset=utf-8',
};

async function send(c: Context<App>, key: string, file: ListedFile, more: Record<string, string>) {
  const etag = `"${file.sha256}"`;
  const headers = { ...more, etag, 'accept-ranges': 'bytes' };
  const known = c.req.header('if-none-match');
  if (known === '*' || known?.includes(etag)) return c.body(null, 304, headers);

  const isSameFile = (c.req.header('if-range') ?? etag) === etag;
  const range = isSameFile ? rangeOf(c.req.header('range'), file.bytes) : undefined;
  if (range === 'unsatisfiable') {
    c.header('content-range', `bytes */${file.bytes}`);
    return problem(c, 416, `The file has ${file.bytes} bytes.`);
  }
  const body =
    c.req.method === 'HEAD'
      ? null
      : found((await c.env.DATASETS.get(key, { range })) ?? undefined, 'file').body;
  return c.newResponse(body, range ? 206 : 200, {
    ...headers,
    'content-type': TYPES[file.path.split('.').pop()!] ?? 'text/plain; charset=utf-8',
    'content-length': `${range?.length ?? file.bytes}`,
    // Miniflare overlooks `no-transform`, and would compress even a range.
    'content-encoding': 'identity',
    ...(range && {
      'content-range': `bytes ${range.offset}-${range.offset + range.length - 1}/${file.bytes}`,
    }),
  });
}

export const downloadRoutes = new Hono<App>()
  .use(cors({ allowMethods: ['GET', 'HEAD'], exposeHeaders: ['*'], maxAge: 86_400 }), async (c, next) => {
    if (!isLocal(c.env)) await limitRate(c, 'DOWNLOAD_LIMIT', networkOf(c));
    return next();
  })
  .get('/', async (c) =>
    c.json(await catalogue(databaseOf(c.env), c.req.query('before')), 200, { 'cache-control': 'no-cache' }),
  )
  .get('/:version/:path{.+}', async (c) => {
    const [db, { version: name, path }] = [databaseOf(c.env), c.req.param()];
    const isLatest = name === 'latest';
    const version = found(await (isLatest ? latestVersion(db) : namedVersion(db, name)), 'version');
    if (version.withdrawnAt !== null) return problem(c, 410, `Version ${name} was withdrawn.`);
    const file = found(
      version.files.find((each) => each.path === path),
      'file',
    );
    return send(c, fileKey(version.folder, path), file, {
      // A compressed reply would have other offsets than those that a range names.
      'cache-control': `public, ${isLatest ? 'no-cache' : 'max-age=31536000, immutable'}, no-transform`,
      'content-location': downloadPath(version.name, path),
    });
  });
