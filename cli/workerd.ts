/** Starts workerd so that it ends with this process, however that ends. */
import { spawn } from 'node:child_process';
import type { ChildProcess } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';
import { basename } from 'node:path';
import type { convertV4MiniflareOptions, Miniflare } from 'miniflare';

/**
 * Miniflare cannot stop workerd if this process is killed outright, and workerd would then keep the port and go on
 * writing the databases. The watcher's input closes with this process. Windows ends children by itself.
 */
function watchOver(child: ChildProcess): void {
  if (basename(child.spawnfile) !== 'workerd') return;
  const watcher = spawn('sh', ['-c', 'read -r _; kill -9 "$0"', `${child.pid}`], {
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  child.once('exit', () => watcher.kill());
}

// Miniflare does not give out its process.
subscribe('child_process', (message) => {
  const { process: child } = message as { process: ChildProcess };
  child.once('spawn', () => watchOver(child));
});

/** Miniflare is slow to load, so it is left until a command needs it. */
export async function startWorkerd(options: object): Promise<Miniflare> {
  const library = await import('miniflare');
  const all = { ...options, cf: false } as Parameters<typeof convertV4MiniflareOptions>[0];
  return new library.Miniflare(library.convertV4MiniflareOptions(all));
}
