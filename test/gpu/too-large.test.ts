import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { quiddity, scratchFolder } from '../support/product.ts';
import { bundleWith } from './bundles.ts';

test('a bundle that is too large for a Worker is sent to the GPU tier', async () => {
  const models = await bundleWith({}, (folder) =>
    truncateSync(join(folder, 'encoder.weights'), 26 * 2 ** 20),
  );
  const { code, stderr } = await quiddity(
    'ask',
    'Who wrote Hamlet?',
    '--models',
    models,
    '--state',
    scratchFolder(),
  );
  expect([code, stderr]).toEqual([1, expect.stringContaining('quiddity gpu-server')]);
});
