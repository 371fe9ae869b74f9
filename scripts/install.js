// Runs before `npm start` and `npm test`, on whatever Node the machine has. The Node that the rest needs is
// one of the packages that it installs.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const STAMP = 'node_modules/.installed-lock';

const wanted = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');
if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== wanted) {
  console.error('Installing packages…');
  // An older npm ignores `allowScripts`, and would let onnxruntime-node download its CUDA files.
  process.env.ONNXRUNTIME_NODE_INSTALL ??= 'skip';
  const { status } = spawnSync('npm ci --include=dev --loglevel=error', { shell: true, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
  writeFileSync(STAMP, wanted);
}
