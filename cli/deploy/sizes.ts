/** A build against Cloudflare's limits for the paid plan. */
import { globSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { InputError } from '../../core/errors.ts';
import { formatCount } from '../progress.ts';
import { scriptOf } from '../server/config.ts';
import { MAX_FILE_BYTES } from '../bundle.ts';

const MIB = 2 ** 20;
const mebibytes = (bytes: number): string => `${(bytes / MIB).toFixed(1)} MiB`;

/** A line for each limit. Throws if one is passed. */
export function checkSizes(worker: string, site: string): string[] {
  const code = Buffer.concat(scriptOf(worker).modules.map(({ path }) => readFileSync(path)));
  const assets = globSync('**', { cwd: site })
    .map((name) => ({ name, stats: statSync(join(site, name)) }))
    .filter(({ stats }) => stats.isFile())
    .sort((a, b) => b.stats.size - a.stats.size);
  const sizes = [
    { what: 'Worker', size: code.length, limit: 64 * MIB, show: mebibytes },
    // wrangler 4.173 knows only the limit above. Cloudflare's older documentation gives this one.
    { what: 'Worker, gzipped', size: gzipSync(code).length, limit: 10 * MIB, show: mebibytes },
    {
      what: `Largest asset (${assets[0]!.name})`,
      size: assets[0]!.stats.size,
      limit: MAX_FILE_BYTES,
      show: mebibytes,
    },
    { what: 'Assets', size: assets.length, limit: 20_000, show: formatCount },
  ];
  const line = ({ what, size, limit, show }: (typeof sizes)[number]): string =>
    `${what}: ${show(size)} of ${show(limit)}`;
  const over = sizes.filter(({ size, limit }) => size > limit);
  if (over.length > 0)
    throw new InputError(['The build is too large for Cloudflare.', ...over.map(line)].join('\n'));
  return sizes.map(line);
}
